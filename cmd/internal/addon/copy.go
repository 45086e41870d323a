package addon

import (
	"fmt"
	"os"
	"path/filepath"

	"footplate/cmd/internal/system/userfile"
	"footplate/content"
)

// CopyTree writes a file, or a folder with all that is in it, at a path that is not in use.
func CopyTree(source content.File, target string) error {
	return copyTree(source, target, map[string]bool{})
}

// copyTree leaves out a link to one of the folders that it is inside, which would never end.
func copyTree(source content.File, target string, inside map[string]bool) error {
	if !source.IsDir() {
		data, err := source.Read()
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", source, userfile.Cause(err))
		}
		return os.WriteFile(target, data, 0o666)
	}
	path, onDisk := source.OnDisk()
	if onDisk {
		real, err := filepath.EvalSymlinks(path)
		if err != nil || inside[real] {
			return err
		}
		inside[real] = true
		defer delete(inside, real)
	}
	err := os.MkdirAll(target, 0o777)
	for _, f := range source.List() {
		if err == nil {
			err = copyTree(f, filepath.Join(target, f.Name()), inside)
		}
	}
	return err
}
