package windows

import (
	"strings"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/win32/internal/process"
)

// findParts returns the addresses of the last part of a path, of its extension and of its end.
func findParts(p guest, path uint32, w width) (name, extension, end uint32) {
	name = path
	for end = path; p.Char(end, 0, w) != 0; end = nextChar(p, end, w) {
		switch p.Char(end, 0, w) {
		case '\\', '/', ':':
			extension = 0
			if p.Char(end, 1, w) != 0 {
				name = end + w
			}
		case ' ':
			extension = 0
		case '.':
			extension = end
		}
	}
	if extension == 0 {
		extension = end
	}
	return name, extension, end
}

// addPaths adds the functions of shlwapi that work on the text of a path.
func addPaths(t table) {
	t.StdText("PathFileExists", 1, exists)
	t.StdText("PathIsDirectory", 1, func(p guest, a args, w width) uint32 {
		entry, found := p.Disk.Stat(p.Path(a[0], w))
		return process.Bool(found && entry.Folder) * process.Attributes(true)
	})
	t.StdText("PathIsRelative", 1, func(p guest, a args, w width) uint32 { return process.Bool(process.IsRelative(p.Text(a[0], w))) })
	parts := func(name string, pops uint32, use func(p guest, a args, w width, name, extension, end uint32) uint32) {
		t.StdText(name, pops, func(p guest, a args, w width) uint32 {
			name, extension, end := findParts(p, a[0], w)
			return use(p, a, w, name, extension, end)
		})
	}
	parts("PathFindFileName", 1, func(_ guest, _ args, _ width, name, _, _ uint32) uint32 { return name })
	parts("PathFindExtension", 1, func(_ guest, _ args, _ width, _, extension, _ uint32) uint32 { return extension })
	parts("PathStripPath", 1, func(p guest, a args, w width, name, _, _ uint32) uint32 {
		return copyString(p, a[0], 0, process.NoLimit, name, w)
	})
	parts("PathRemoveExtension", 1, func(p guest, _ args, w width, _, extension, _ uint32) uint32 {
		return p.PutString(extension, 1, w, nil)
	})
	parts("PathRenameExtension", 2, func(p guest, a args, w width, _, extension, _ uint32) uint32 {
		return min(copyString(p, extension, 0, process.NoLimit, a[1], w), 1)
	})
	parts("PathAddExtension", 2, func(p guest, a args, w width, _, extension, end uint32) uint32 {
		return process.Bool(extension == end && copyString(p, end, 0, process.NoLimit, a[1], w) != 0)
	})
	addPathEdits(t)
}

func addPathEdits(t table) {
	put := func(p guest, to uint32, w width, path string) (end uint32) {
		return to + w*p.PutString(to, process.MaxPath, w, p.Encode(path, w))
	}
	t.StdText("PathRemoveFileSpec", 1, func(p guest, a args, w width) uint32 {
		path := p.Text(a[0], w)
		folder := path[:max(strings.LastIndexByte(path, '\\'), rootLength(path))]
		put(p, a[0], w, folder)
		return process.Bool(folder != path)
	})
	t.StdText("PathAddBackslash", 1, func(p guest, a args, w width) uint32 { return put(p, a[0], w, withBackslash(p.Text(a[0], w))) })
	t.StdText("PathRemoveBackslash", 1, func(p guest, a args, w width) uint32 {
		path := p.Text(a[0], w)
		return put(p, a[0], w, path[:max(len(strings.TrimSuffix(path, `\`)), rootLength(path))])
	})
	t.StdText("PathCanonicalize", 2, func(p guest, a args, w width) uint32 { put(p, a[0], w, canonical(p, p.Text(a[1], w))); return 1 })
	t.StdText("PathAppend", 2, func(p guest, a args, w width) uint32 {
		put(p, a[0], w, combine(p, p.Text(a[0], w), strings.TrimLeft(p.Text(a[1], w), `\`)))
		return 1
	})
	t.StdText("PathCombine", 3, func(p guest, a args, w width) uint32 {
		put(p, a[0], w, combine(p, p.Text(a[1], w), p.Text(a[2], w)))
		return a[0]
	})
}

// rootLength returns how much of a path is its drive and first backslash.
func rootLength(path string) int {
	n := 0
	if len(path) >= 2 && path[1] == ':' {
		n = 2
	}
	return n + int(process.Bool(strings.HasPrefix(path[n:], `\`)))
}

func withBackslash(path string) string {
	if disk.Base(path) == "" {
		return path
	}
	return path + `\`
}

func combine(p guest, folder, name string) string {
	switch {
	case name == "":
		name = folder
	case process.IsRelative(name):
		name = withBackslash(folder) + name
	case rootLength(name) == 1:
		name = strings.TrimSuffix(folder[:rootLength(folder)], `\`) + name
	}
	return canonical(p, name)
}

func canonical(p guest, path string) string {
	p.Charge(10 * len(path))
	root := rootLength(path)
	var kept []string
	for part := range strings.SplitSeq(path[root:], `\`) {
		if part == ".." {
			kept = kept[:max(len(kept)-1, 0)]
		} else if part != "." {
			kept = append(kept, part)
		}
	}
	return path[:root] + strings.Join(kept, `\`)
}
