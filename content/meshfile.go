package content

// Mesh returns the static object in a file, or nil if nothing usable is there.
// at is the place of the reference.
func (ld *Loader) Mesh(f File, at Pos) *Mesh {
	return once(ld, f, at, func(ld *Loader) *Mesh {
		ld.Errorf(f.Pos(), Unsupported, "objects of type %q are not supported", f.Ext())
		return nil
	})
}
