package settings

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/content"
)

// Home returns the library that add-ons are installed in, which need not exist yet. It is empty if
// the user has no home folder.
func (s *Store) Home() string {
	if s.Library.Folder != "" || s.Dir == "" {
		return s.Library.Folder
	}
	data := filepath.Dir(s.Dir)
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" { // which keep data and configuration together
		if home, err := os.UserHomeDir(); err == nil {
			data = filepath.Join(home, ".local", "share")
		}
		if chosen := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(chosen) {
			data = chosen
		}
	}
	return filepath.Join(data, "footplate")
}

// Libraries returns every folder in which the user has add-ons, in the order in which they are searched.
func (s *Store) Libraries() (all []string) {
	for _, dir := range slices.Concat([]string{s.Home()}, s.Library.Others, s.Found()) {
		if dir != "" && !slices.Contains(all, filepath.Clean(dir)) {
			all = append(all, filepath.Clean(dir))
		}
	}
	return all
}

// Shelf returns a new shelf that knows the user's libraries and encodings.
func (s *Store) Shelf() *addon.Shelf {
	return &addon.Shelf{Others: s.Libraries(), Encodings: maps.Clone(s.Library.Encodings)}
}

// Found returns the libraries of the OpenBVE that this user has, unless they are not wanted.
func (s *Store) Found() (found []string) {
	if !s.Library.OpenBVE || s.Dir == "" {
		return nil
	}
	home, _ := os.UserHomeDir()
	// On a Mac, OpenBVE keeps its files where it would on Linux.
	for _, config := range slices.Compact([]string{filepath.Dir(s.Dir), filepath.Join(home, ".config")}) {
		for _, dir := range openBVELibraries(config, home) {
			if info, err := os.Stat(dir); err == nil && info.IsDir() && !slices.Contains(found, dir) {
				found = append(found, dir)
			}
		}
	}
	return found
}

// openBVELibraries returns OpenBVE's usual library, and those to which its user has moved routes and trains.
func openBVELibraries(config, home string) []string {
	folder, err := content.OpenLibrary(filepath.Join(config, "OpenBve"))
	if err != nil {
		return nil
	}
	dirs := []string{filepath.Join(config, "OpenBve", "LegacyContent")}
	file, _ := folder.Root().Find("Settings/FileSystem.cfg")
	text, _ := addon.Options{}.Loader().Text(file, content.Pos{})
	expand := strings.NewReplacer("$[ApplicationData]", config, "$[Personal]", home, `\`, "/")
	for _, line := range content.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		dir := filepath.Clean(expand.Replace(strings.TrimSpace(value)))
		switch strings.ToLower(strings.TrimSpace(key)) {
		case "initialroute", "initialtrain", "routepackageinstall", "trainpackageinstall":
			if filepath.IsAbs(dir) {
				dirs = append(dirs, LibraryAround(dir))
			}
		}
	}
	return dirs
}

// LibraryAround returns the library of a folder that is, or is in, a Railway or Train folder, and
// any other folder as it is.
func LibraryAround(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if name := filepath.Base(at); strings.EqualFold(name, "Railway") || strings.EqualFold(name, "Train") {
			return filepath.Dir(at)
		}
	}
	return dir
}
