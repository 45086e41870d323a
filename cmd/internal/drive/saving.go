package drive

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"time"

	"footplate/cmd/internal/atomicfile"
	"footplate/cmd/internal/duty"
	"footplate/cmd/internal/screen"
)

func (d *Drive) save(s *screen.Stage) {
	path, err := d.settings.newFile("saves", duty.Title(d.Route.File), ".save")
	if err == nil {
		err = d.Save(path)
	}
	saved(s, path, err)
}

func (d *Drive) screenshot(s *screen.Stage) { d.settings.Screenshot(s, duty.Title(d.Route.File)) }

// Screenshot saves this frame among the user's screenshots, under a title, and says where.
func (settings *Settings) Screenshot(s *screen.Stage, title string) {
	s.Capture(func(picture *image.NRGBA) {
		path, err := settings.newFile("screenshots", title, ".png")
		if err == nil {
			err = atomicfile.WritePNG(path, picture)
		}
		saved(s, path, err)
	})
}

func saved(s *screen.Stage, path string, err error) {
	if err != nil {
		s.ToastError(err)
	} else {
		s.Toast("Saved " + path)
	}
}

// newFile returns a path, named by a title and the moment, at which there is no file yet.
func (settings *Settings) newFile(folder, title, extension string) (string, error) {
	root := settings.Folder
	if root == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return "", fmt.Errorf("there is nowhere to keep %s: %w", folder, err)
		}
		root = filepath.Join(config, "footplate")
	}
	folder = filepath.Join(root, folder)
	stem := filepath.Join(folder, title+time.Now().Format(" 2006-01-02 15.04.05"))
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, os.MkdirAll(folder, 0o777)
		}
		path = fmt.Sprintf("%s_%d%s", stem, n, extension)
	}
}
