package disk

import (
	"path"
	"strings"
)

// WorkingFolder is the current folder of a plug-in, at which relative paths start.
const WorkingFolder = `C:\cwd`

// Absolute returns a path in full, as Windows would: with a drive, with backslashes, and without
// "." or "..". A path on a network is given the drive "?", on which nothing exists.
func Absolute(name string) string {
	name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "//?/")
	drive := "C:"
	switch {
	case strings.HasPrefix(name, "//"):
		drive = "?:"
	case len(name) >= 2 && name[1] == ':':
		drive, name = strings.ToUpper(name[:2]), name[2:]
	case !strings.HasPrefix(name, "/"):
		name = WorkingFolder[2:] + "/" + name
	}
	parts := strings.Split(strings.ReplaceAll(name, `\`, "/"), "/")
	for i, part := range parts {
		part = strings.TrimRight(part, " ")
		if part != "." && part != ".." {
			part = strings.TrimRight(part, ". ") // Windows drops these
		}
		parts[i] = part
	}
	return drive + strings.ReplaceAll(path.Clean("/"+strings.Join(parts, "/")), "/", `\`)
}

// Dir returns the folder that holds a path. A drive's root holds itself.
func Dir(name string) string { return Absolute(Absolute(name) + `\..`) }

// Base returns the last part of a path.
func Base(name string) string { return name[strings.LastIndexAny(name, `\/`)+1:] }

func key(name string) string { return strings.ToLower(name) }

// below returns what is left of an absolute path after a folder that holds it, or is it.
func below(name, folder string) (string, bool) {
	parts := strings.Split(strings.TrimSuffix(name, `\`), `\`)
	top := strings.Split(strings.TrimSuffix(folder, `\`), `\`)
	if len(parts) < len(top) || !strings.EqualFold(strings.Join(parts[:len(top)], `\`), strings.Join(top, `\`)) {
		return "", false
	}
	return strings.Join(parts[len(top):], `\`), true
}
