package crt

import (
	"strings"

	"footplate/content/plugin/win32/internal/process"
)

const deviceMode, folderMode, regularMode = 0x2000, 0x41ff, 0x81b6

// A layout gives the bytes in the times and in the size, in the structures that describe a file.
type layout struct{ time, size uint32 }

// layouts returns them by the ending of a function's name.
func layouts() map[string]layout {
	return map[string]layout{"": {4, 4}, "32": {4, 4}, "i64": {4, 8}, "32i64": {4, 8}, "64": {8, 8}, "64i32": {8, 4}}
}

// put writes a number at the next place that suits its size, and returns the offset after it.
func put(p guest, structure, offset, size, value uint32) uint32 {
	offset = (offset + size - 1) / size * size
	p.Store(structure+offset, size, uint64(value))
	return offset + size
}

func (l layout) putTimes(p guest, structure, offset uint32) uint32 {
	for range 3 {
		offset = put(p, structure, offset, l.time, process.FileDate)
	}
	return offset
}

func (l layout) putStat(p guest, structure, mode, size uint32) uint32 {
	const drive = 2
	p.SetWords(structure, drive, mode<<16, 1, 0, drive)
	l.putTimes(p, structure, put(p, structure, 20, l.size, size))
	return 0
}

func (l layout) findNext(p guest, h *process.Handle, structure uint32, w width) uint32 {
	entry, size, found := p.NextMatch(h)
	if !found {
		return fail(p, noEntry)
	}
	p.SetWord(structure, process.Attributes(entry.Folder))
	nameAt := put(p, structure, l.putTimes(p, structure, 4), l.size, size)
	p.PutString(structure+nameAt, process.MaxPath, w, p.EncodePath(entry.Name, w))
	return 0
}

func addFolders(t table) {
	for suffix, l := range layouts() {
		t.CText("_stat"+suffix, "_wstat"+suffix, func(p guest, a args, w width) uint32 {
			path := p.Path(a[0], w)
			entry, found := p.Disk.Stat(path)
			if !found {
				return fail(p, noEntry)
			}
			if entry.Folder {
				return l.putStat(p, a[1], folderMode, 0)
			}
			data, _ := p.ReadFile(path)
			return l.putStat(p, a[1], regularMode, uint32(len(data)))
		})
		t.CText("_findfirst"+suffix, "_wfindfirst"+suffix, func(p guest, a args, w width) uint32 {
			h := process.Handle{Kind: process.Search, Path: p.Path(a[0], w)}
			if l.findNext(p, &h, a[1], w) == failed {
				return failed
			}
			return p.NewHandle(h)
		})
		t.CText("_findnext"+suffix, "_wfindnext"+suffix, func(p guest, a args, w width) uint32 {
			h := p.Handle(a[0], process.Search)
			if h == nil {
				return fail(p, invalid)
			}
			return l.findNext(p, h, a[1], w)
		})
	}
	t.C("_findclose", func(p guest, a args) uint32 { return process.Bool(p.Close(a[0])) - 1 })
	for suffix, failure := range map[string]uint32{"": failed, "_s": noEntry} {
		t.CText("_access"+suffix, "_waccess"+suffix, func(p guest, a args, w width) uint32 {
			if _, found := p.Disk.Stat(p.Path(a[0], w)); !found {
				return fail(p, noEntry) & failure
			}
			return 0
		})
	}
	t.CText("remove _unlink", "_wremove _wunlink", func(p guest, a args, w width) uint32 { return status(p, p.Remove(p.Path(a[0], w), false)) })
	t.CText("_rmdir", "_wrmdir", func(p guest, a args, w width) uint32 { return status(p, p.Remove(p.Path(a[0], w), true)) })
	t.CText("_mkdir", "_wmkdir", func(p guest, a args, w width) uint32 { return status(p, p.MakeFolder(p.Path(a[0], w))) })
	t.CText("rename", "_wrename", func(p guest, a args, w width) uint32 {
		return status(p, p.CopyFile(p.Path(a[0], w), p.Path(a[1], w), false, true))
	})
	t.CText("_chdir", "_wchdir", func(p guest, a args, w width) uint32 {
		if !p.SetFolder(p.Path(a[0], w)) {
			return fail(p, noEntry)
		}
		return 0
	})
	t.CText("_getcwd", "_wgetcwd", func(p guest, a args, w width) uint32 { return givePath(p, a[0], a[1], w, p.Folder) })
	t.CText("_fullpath", "_wfullpath", func(p guest, a args, w width) uint32 { return givePath(p, a[0], a[2], w, p.Path(a[1], w)) })
}

// givePath writes a path in a buffer, or with none in new memory.
func givePath(p guest, buffer, room uint32, w width, path string) uint32 {
	if buffer == 0 {
		return p.NewString(p.EncodePath(path, w), w)
	}
	return buffer * process.Bool(putChecked(p, buffer, room, w, p.EncodePath(path, w)) == 0)
}

// splitPath returns the drive, the folder, the name and the extension.
func splitPath(p guest, address uint32, w width) [4]process.Chars {
	path := p.String(address, w)
	drive := 2 * int(process.Bool(len(path) >= 2 && path[1] == ':'))
	name, dot := drive, len(path)
	for i := drive; i < len(path); i++ {
		switch {
		case p.IsPair(address+uint32(i), w):
			i++
		case path[i] == '\\' || path[i] == '/':
			name, dot = i+1, len(path)
		case path[i] == '.':
			dot = i
		}
	}
	return [4]process.Chars{path[:drive], path[drive:name], path[name:dot], path[dot:]}
}

func joinPath(p guest, parts []uint32, w width) process.Chars {
	drive, folder, name, extension := p.Text(parts[0], w), p.Text(parts[1], w), p.Text(parts[2], w), p.Text(parts[3], w)
	if drive != "" {
		drive = drive[:1] + ":"
	}
	if folder != "" && !strings.HasSuffix(folder, `\`) && !strings.HasSuffix(folder, "/") {
		folder += `\`
	}
	if extension != "" {
		extension = "." + strings.TrimPrefix(extension, ".")
	}
	return p.Encode(drive+folder+name+extension, w)
}

func addPaths(t table) {
	t.CText("_splitpath", "_wsplitpath", func(p guest, a args, w width) uint32 {
		for i, part := range splitPath(p, a[0], w) {
			if a[1+i] != 0 {
				p.PutString(a[1+i], 256, w, part)
			}
		}
		return 0
	})
	t.CText("_splitpath_s", "_wsplitpath_s", func(p guest, a args, w width) (result uint32) {
		for i, part := range splitPath(p, a[0], w) {
			if a[1+2*i] != 0 {
				result = max(result, putChecked(p, a[1+2*i], a[2+2*i], w, part))
			}
		}
		return result
	})
	t.CText("_makepath", "_wmakepath", func(p guest, a args, w width) uint32 { return p.PutString(a[0], noLimit, w, joinPath(p, a[1:], w)) })
	t.CText("_makepath_s", "_wmakepath_s", func(p guest, a args, w width) uint32 { return putChecked(p, a[0], a[1], w, joinPath(p, a[2:], w)) })
}
