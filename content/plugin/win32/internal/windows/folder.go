package windows

import (
	"errors"
	"io/fs"
	"strings"

	"footplate/content/plugin/disk"
	"footplate/content/plugin/win32/internal/process"
)

// fileDate is the date of every file, as a FILETIME.
const fileDate = (process.FileDate + secondsTo1970) * ticksPerSecond

// putAttributes writes what the structures that describe a file start with.
func putAttributes(p guest, address uint32, folder bool, size uint32) {
	const lower, upper = fileDate & 0xffffffff, fileDate >> 32
	p.SetWords(address, process.Attributes(folder), lower, upper, lower, upper, lower, upper, 0, size)
}

func addFolders(t table) {
	t.StdText("GetFileAttributes", 1, func(p guest, a args, w width) uint32 {
		entry, found := p.Disk.Stat(p.Path(a[0], w))
		if !found {
			return p.Fail(fileNotFound) + invalidHandle
		}
		return process.Attributes(entry.Folder)
	})
	t.StdText("GetFileAttributesEx", 3, func(p guest, a args, w width) uint32 {
		path := p.Path(a[0], w)
		entry, found := p.Disk.Stat(path)
		if !found {
			return p.Fail(fileNotFound)
		}
		data, _ := p.ReadFile(path)
		putAttributes(p, a[2], entry.Folder, uint32(len(data)))
		return 1
	})
	t.StdText("SetFileAttributes", 2, func(p guest, a args, w width) uint32 { return exists(p, a, w) })
	t.StdText("FindFirstFile", 2, func(p guest, a args, w width) uint32 { return findFirst(p, a[0], a[1], w) })
	t.StdText("FindFirstFileEx", 6, func(p guest, a args, w width) uint32 { return findFirst(p, a[0], a[2], w) })
	t.StdText("FindNextFile", 2, func(p guest, a args, w width) uint32 {
		h := p.Handle(a[0], process.Search)
		if h == nil || !findNext(p, h, a[1], w) {
			return p.Fail(noMoreFiles)
		}
		return 1
	})
	t.StdText("CreateDirectory", 2, func(p guest, a args, w width) uint32 {
		err := p.MakeFolder(p.Path(a[0], w))
		if errors.Is(err, fs.ErrExist) {
			return p.Fail(alreadyExists)
		}
		return succeeded(p, err)
	})
	t.StdText("RemoveDirectory", 1, func(p guest, a args, w width) uint32 { return succeeded(p, p.Remove(p.Path(a[0], w), true)) })
	t.StdText("DeleteFile", 1, func(p guest, a args, w width) uint32 { return succeeded(p, p.Remove(p.Path(a[0], w), false)) })
	transfer := func(p guest, a args, w width, replace, move bool) uint32 {
		return succeeded(p, p.CopyFile(p.Path(a[0], w), p.Path(a[1], w), replace, move))
	}
	t.StdText("CopyFile", 3, func(p guest, a args, w width) uint32 { return transfer(p, a, w, a[2] == 0, false) })
	t.StdText("MoveFile", 2, func(p guest, a args, w width) uint32 { return transfer(p, a, w, false, true) })
	t.StdText("MoveFileEx", 3, func(p guest, a args, w width) uint32 { return transfer(p, a, w, a[2]&1 != 0, true) })
	addFolderNames(t)
}

func exists(p guest, a args, w width) uint32 {
	if _, found := p.Disk.Stat(p.Path(a[0], w)); !found {
		return p.Fail(fileNotFound)
	}
	return 1
}

func addFolderNames(t table) {
	const fixedDrive = 3
	t.StdText("GetDriveType", 1, func(guest, args, width) uint32 { return fixedDrive })
	t.Std("GetLogicalDrives", 0, process.Returns(1<<2))
	t.StdText("GetCurrentDirectory", 2, func(p guest, a args, w width) uint32 {
		return giveString(p, a[1], a[0], w, p.EncodePath(p.Folder, w))
	})
	t.StdText("SetCurrentDirectory", 1, func(p guest, a args, w width) uint32 {
		if !p.SetFolder(p.Path(a[0], w)) {
			return p.Fail(pathNotFound)
		}
		return 1
	})
	t.StdText("GetShortPathName GetLongPathName", 3, func(p guest, a args, w width) uint32 {
		return giveString(p, a[1], a[2], w, p.String(a[0], w))
	})
	t.StdText("GetFullPathName", 4, func(p guest, a args, w width) uint32 {
		name := p.Name(a[0], w)
		path := p.Absolute(name)
		if disk.Base(name) == "" {
			path = strings.TrimSuffix(path, `\`) + `\`
		}
		n := giveString(p, a[2], a[1], w, p.EncodePath(path, w))
		if n < a[1] {
			last := p.EncodePath(disk.Base(path), w).Len()
			p.Put(a[3], (a[2]+(n-last)*w)*process.Bool(last > 0))
		}
		return n
	})
}

func findFirst(p guest, pattern, result uint32, w width) uint32 {
	h := process.Handle{Kind: process.Search, Path: p.Path(pattern, w)}
	if !findNext(p, &h, result, w) {
		return p.Fail(fileNotFound) + invalidHandle
	}
	return p.NewHandle(h)
}

func findNext(p guest, h *process.Handle, result uint32, w width) bool {
	const nameAt = 44
	entry, size, found := p.NextMatch(h)
	if found {
		putAttributes(p, result, entry.Folder, size)
		p.PutString(result+nameAt, process.MaxPath, w, p.EncodePath(entry.Name, w))
		p.SetChar(result+nameAt, process.MaxPath, w, 0) // it has no short name
	}
	return found
}
