package process

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"footplate/content/plugin/disk"
)

// FileDate is the date of every file, in seconds since 1970. It is fixed at the start of 2000, so that
// copying a library changes no run.
const FileDate = 946684800

// Attributes returns those that Windows gives to a folder or a file.
func Attributes(folder bool) uint32 {
	const directory, archive = 0x10, 0x20
	if folder {
		return directory
	}
	return archive
}

// MaxPath is the room that Windows programs keep for a path.
const MaxPath = 260

const maxPathBytes = 1024

// A narrow path can name every file: a letter that the code page lacks is written as a mark and its
// number, much as Windows would give a short name.
const escapeMark = "^u"

// EncodePath returns a path as the guest sees it.
func (p *Process) EncodePath(path string, w Width) Chars {
	wide := utf16.Encode([]rune(path))
	if w == Wide {
		return wide
	}
	return p.Narrowed(wide, p.CodePage, func(r rune) string {
		escaped := ""
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped += fmt.Sprintf("%s%04x", escapeMark, unit)
		}
		return escaped
	})
}

// Name returns the name of a file as the guest wrote it. One that is too long names nothing.
func (p *Process) Name(address uint32, w Width) string {
	text := p.Text(address, w)
	if len(text) > maxPathBytes {
		return `?:\`
	}
	p.ChargeDisk()
	p.Charge(30 * len(text))
	parts := strings.Split(text, escapeMark)
	units := utf16.Encode([]rune(parts[0]))
	for _, part := range parts[1:] {
		unit, err := strconv.ParseUint(part[:min(4, len(part))], 16, 16)
		if err == nil && len(part) >= 4 && unit >= 0x80 {
			units, part = append(units, uint16(unit)), part[4:]
		} else {
			part = escapeMark + part
		}
		units = append(units, utf16.Encode([]rune(part))...)
	}
	return string(utf16.Decode(units))
}

// Path returns the name of a file in full.
func (p *Process) Path(address uint32, w Width) string { return p.Absolute(p.Name(address, w)) }

// IsRelative reports whether a name starts at the current folder.
func IsRelative(name string) bool {
	return strings.IndexAny(name, `\/`) != 0 && strings.IndexByte(name, ':') != 1
}

// Absolute returns a name in full.
func (p *Process) Absolute(name string) string {
	if IsRelative(name) {
		name = p.Folder + `\` + name
	}
	name = disk.Absolute(name)
	if len(name) > maxPathBytes {
		return `?:\`
	}
	return name
}

// ChargeDisk pays for one use of the disk.
func (p *Process) ChargeDisk() { p.Charge(1000 + 40*len(p.Disk.Layer)) }

// SetFolder changes the current folder, and reports whether that exists.
func (p *Process) SetFolder(path string) bool {
	entry, found := p.Disk.Stat(path)
	if found && entry.Folder {
		p.Folder = path
	}
	return found && entry.Folder
}

// NextMatch returns the next entry that fits the pattern in a handle's path, and its size.
func (p *Process) NextMatch(h *Handle) (entry disk.Entry, size uint32, found bool) {
	folder, pattern := disk.Dir(h.Path), []rune(strings.ToLower(disk.Base(h.Path)))
	if parent, found := p.Disk.Stat(folder); !found || !parent.Folder {
		return disk.Entry{}, 0, false
	}
	entries := append([]disk.Entry{{Name: ".", Folder: true}, {Name: "..", Folder: true}}, p.Disk.List(folder)...)
	p.Charge(2000 + 100*len(entries))
	for changed := range p.Disk.Layer {
		p.Charge(100 + 10*len(changed))
	}
	for ; h.Position < uint32(len(entries)); h.Position++ {
		entry = entries[h.Position]
		p.Charge(len(pattern) * len(entry.Name))
		name := strings.ToLower(entry.Name)
		if matches(pattern, []rune(name)) || !strings.Contains(name, ".") && matches(pattern, []rune(name+".")) {
			h.Position++
			data, _ := p.ReadFile(folder + `\` + entry.Name)
			return entry, uint32(len(data)), true
		}
	}
	return disk.Entry{}, 0, false
}

// matches reports whether a name fits a pattern with * and ?.
func matches(pattern, name []rune) bool {
	star, retry := -1, 0
	i, j := 0, 0
	for j < len(name) {
		switch {
		case i < len(pattern) && pattern[i] == '*':
			i++
			star, retry = i, j
		case i < len(pattern) && (pattern[i] == '?' || pattern[i] == name[j]):
			i, j = i+1, j+1
		case star >= 0:
			retry++
			i, j = star, retry
		default:
			return false
		}
	}
	return strings.Trim(string(pattern[i:]), "*") == ""
}
