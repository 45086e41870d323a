// Package autosave keeps the saves that a drive makes by itself. They have a folder of their own
// inside that of the player's saves, and only files with the names given here are ever deleted.
package autosave

import (
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/system/userfile"
)

// How many are kept. The limit for each route stops one drive from pushing out the saves of all others.
const (
	KeptOfRoute = 3
	KeptInAll   = 15
)

// Folder returns where the automatic saves are, given the folder of the player's own.
func Folder(saves string) string { return filepath.Join(saves, "automatic") }

// ownName matches the name of an automatic save, and picks out the number of its route.
var ownName = regexp.MustCompile(` \d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d\.\d{6} auto-([0-9a-f]{8})` + regexp.QuoteMeta(config.SaveExtension) + `$`)

// Write stores a save of the route at a path, and then deletes the oldest that are too many.
func Write(saves, title, route string, save []byte) error {
	dir := Folder(saves)
	name := fmt.Sprintf("%s %s auto-%08x%s", config.FileStem(title), time.Now().Format("2006-01-02 15.04.05.000000"), crc32.ChecksumIEEE([]byte(route)), config.SaveExtension) // not translated
	err := userfile.Write(filepath.Join(dir, name), save)
	if err == nil {
		prune(dir, name)
	}
	return err
}

// prune never deletes the save that was just made, even if the clock has been put back.
func prune(dir, latest string) {
	entries, _ := os.ReadDir(dir) // what is missed goes the next time
	var older []os.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil && info.Mode().IsRegular() && e.Name() != latest && ownName.MatchString(e.Name()) {
			older = append(older, info)
		}
	}
	slices.SortStableFunc(older, func(a, b os.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	kept, ofRoute := 1, map[string]int{routeOf(latest): 1}
	for _, info := range slices.Backward(older) {
		route := routeOf(info.Name())
		if kept == KeptInAll || ofRoute[route] == KeptOfRoute {
			_ = os.Remove(filepath.Join(dir, info.Name())) // as above
			continue
		}
		kept++
		ofRoute[route]++
	}
}

func routeOf(name string) string { return ownName.FindStringSubmatch(name)[1] }
