package disk

// A Layer holds the changes to a disk, by path in lower case. The JSON names are a stored format.
// The bytes of a file are never changed in place, so maps.Clone makes a snapshot.
type Layer map[string]Change

// A Change is a file or folder that was written, made or removed.
type Change struct {
	Name    string `json:"name"` // the last part of the path, as it was spelt
	Data    []byte `json:"data,omitempty"`
	Folder  bool   `json:"folder,omitempty"`
	Removed bool   `json:"removed,omitempty"`
}

// Fits reports whether a layer, such as one from a save, is within the limits of a disk.
func (l Layer) Fits() bool {
	size := 0
	for path, change := range l {
		size += len(path) + len(change.Data)
	}
	return size <= MaxWritten && len(l) <= MaxEntries
}

// Rewrite is a quicker Write, for a file that is already in the layer, by its path in full. It reports
// false, and changes nothing, for any other path or if the disk would be too full.
func (d *Disk) Rewrite(path string, data []byte) bool {
	path = key(path)
	old, found := d.Layer[path]
	return found && !old.Folder && !old.Removed && d.record(path, Change{Name: old.Name, Data: data}) == nil
}

// record puts a change into the layer under a key, unless the layer would no longer fit.
func (d *Disk) record(key string, change Change) error {
	if d.Layer == nil {
		d.Layer = Layer{}
	}
	old, found := d.Layer[key]
	d.Layer[key] = change
	if d.Layer.Fits() {
		return nil
	}
	delete(d.Layer, key)
	if found {
		d.Layer[key] = old
	}
	return ErrFull
}
