package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/system/pathtext"
)

// InstallFolder returns the library that add-ons are installed in, which need not exist yet. It is empty if
// the user has no home folder.
func (s *Store) InstallFolder() string {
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

// LibraryFolders returns every folder in which the user has add-ons, in the order in which they are searched.
func (s *Store) LibraryFolders() (all []string) {
	for _, dir := range slices.Concat([]string{s.InstallFolder()}, s.Library.Others, s.OpenBVEFolders()) {
		if dir != "" && !slices.Contains(all, filepath.Clean(dir)) {
			all = append(all, filepath.Clean(dir))
		}
	}
	return all
}

// OpenLibraries returns the user's libraries, newly opened, with the encodings that were chosen.
func (s *Store) OpenLibraries() *addon.Libraries {
	return &addon.Libraries{Others: s.LibraryFolders(), Encodings: maps.Clone(s.Library.Encodings)}
}

// OpenBVEFolders returns the libraries of the OpenBVE that this user has, unless they are not wanted.
func (s *Store) OpenBVEFolders() (found []string) {
	if !s.Library.OpenBVE || s.Dir == "" {
		return nil
	}
	home, _ := os.UserHomeDir()
	// On a Mac, OpenBVE keeps its files where it would on Linux.
	for _, config := range slices.Compact([]string{filepath.Dir(s.Dir), filepath.Join(home, ".config")}) {
		for _, dir := range addon.OpenBVELibraries(config, personalFolder(home)) {
			if info, err := os.Stat(dir); err == nil && info.IsDir() && !slices.Contains(found, dir) {
				found = append(found, dir)
			}
		}
	}
	return found
}

// SaveExtension ends the name of a saved drive.
const SaveExtension = ".save"

const savesFolder = "saves"

// Saves returns the folder of saved drives, which is empty if nothing is kept.
func (s *Store) Saves() string {
	if s.Dir == "" {
		return ""
	}
	return filepath.Join(s.Dir, savesFolder)
}

// NewSave returns a path for saving a drive, named by a title and the moment.
func (s *Store) NewSave(title string) (string, error) {
	return s.newFile(savesFolder, title, SaveExtension)
}

// NewRecording is NewSave for a recording.
func (s *Store) NewRecording(title string) (string, error) {
	return s.newFile("recordings", title, ".rec")
}

// NewScreenshot is NewSave for a picture.
func (s *Store) NewScreenshot(title string) (string, error) {
	return s.newFile("screenshots", title, ".png")
}

// FileStem returns a title, which may be an add-on's own text, as the start of a name that suits any file system.
func FileStem(title string) string {
	const longest = 120 // bytes
	return pathtext.Name(strings.ToValidUTF8(title[:min(len(title), longest)], "_"))
}

// newFile returns a path at which there is no file yet, and makes its folder.
func (s *Store) newFile(folder, title, extension string) (string, error) {
	if s.Dir == "" {
		return "", fmt.Errorf("there is no configuration folder to keep %s in", folder)
	}
	folder = filepath.Join(s.Dir, folder)
	stem := filepath.Join(folder, FileStem(title)+time.Now().Format(" 2006-01-02 15.04.05"))
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, os.MkdirAll(folder, 0o777)
		}
		path = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
}
