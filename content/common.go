package content

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// commonFolders hold all sorts of things, so they do not belong to any one download. They are
// kept as real paths, without links.
type commonFolders struct {
	homes  []string // these, and all above them
	others []string
}

// desktopFolder is a line of user-dirs.dirs, which names Downloads and its like in the user's language.
var desktopFolder = regexp.MustCompile(`(?m)^XDG_\w+_DIR="(.*)"`)

func findCommonFolders() (c commonFolders) {
	others := []string{os.TempDir(), "/tmp", "/var/tmp", "/mnt", "/media", "/Volumes", "/home", "/Users"}
	home, err := os.UserHomeDir()
	if err == nil {
		c.homes = []string{realPath(home)}
		config, _ := os.UserConfigDir()
		text, _ := os.ReadFile(filepath.Join(config, "user-dirs.dirs")) // most systems have none
		for _, line := range desktopFolder.FindAllSubmatch(text, -1) {
			others = append(others, strings.Replace(string(line[1]), "$HOME", home, 1))
		}
	}
	for _, dir := range others {
		c.others = append(c.others, realPath(dir))
	}
	return c
}

// has reports whether a folder is a common one, by its own name or by where its links lead.
func (c commonFolders) has(dir string) bool {
	real := realPath(dir)
	return real == filepath.Dir(real) || slices.Contains(c.others, real) || c.isHomeOrAbove(dir) ||
		slices.Contains([]string{"/home", "/Users"}, filepath.Dir(real)) ||
		hasCommonName(dir) || hasCommonName(real)
}

func hasCommonName(dir string) bool {
	return isOneOf(filepath.Base(dir), "Downloads", "Desktop", "Documents")
}

func (c commonFolders) isHomeOrAbove(dir string) bool {
	real := realPath(dir)
	return slices.ContainsFunc(c.homes, func(home string) bool {
		relative, err := filepath.Rel(real, home)
		return err == nil && filepath.IsLocal(relative)
	})
}

// realPath returns a path without its links, or as it is if it does not exist.
func realPath(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return filepath.Clean(path)
	}
	return real
}

func isOneOf(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
}
