package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/pathtext"
	"footplate/cmd/internal/system/userfile"
)

// largestFile is far more than the keys, devices and encodings of any user come to.
const largestFile = 4 << 20

// A Store is the settings in use, and the file that they came from. It belongs to one goroutine.
type Store struct {
	Settings
	// Dir holds the file, and the user's saves, screenshots and recent drives. It is empty if the
	// system has no configuration folder, and then nothing is kept.
	Dir string
	// ReadErr says why the file could not be read. The defaults are then in use, and Save leaves it alone.
	ReadErr error

	unchanged table // the settings as they were when there was last nothing to save
}

// A table is settings as TOML sees them, so that two of them can be compared key by key.
type table = map[string]any

// Open reads the user's settings.
func Open() *Store {
	config, err := os.UserConfigDir()
	if err != nil {
		return OpenIn("")
	}
	return OpenIn(filepath.Join(config, "footplate"))
}

// OpenIn reads the settings in a folder, which need not exist.
func OpenIn(dir string) *Store {
	s := &Store{Dir: dir}
	s.Reload()
	return s
}

// Path returns where the file is, or would be.
func (s *Store) Path() string { return filepath.Join(s.Dir, "settings.toml") }

// Reload reads the file again.
func (s *Store) Reload() {
	s.Settings, _, s.ReadErr = s.read()
	s.unchanged = s.table()
}

// Override changes settings for this run only, as flags do.
func (s *Store) Override(change func(*Settings)) {
	change(&s.Settings)
	s.unchanged = s.table()
}

// read returns the settings in the file, and its text.
func (s *Store) read() (Settings, string, error) {
	if s.Dir == "" {
		return Defaults(), "", nil
	}
	data, err := userfile.Read(s.Path(), largestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return Defaults(), "", nil
	} else if err != nil {
		return Defaults(), "", err
	}
	text := addon.Options{}.Loader().Decode(data)
	read, err := parse(text)
	if err != nil {
		return Defaults(), "", explain(s.Path(), text, err)
	}
	return read, text, nil
}

func parse(text string) (Settings, error) {
	var head struct{ Version int }
	if toml.Unmarshal([]byte(text), &head) == nil && head.Version > version {
		return Settings{}, userfile.NewerError{Version: head.Version, Known: version}
	}
	s := Defaults()
	if err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&s); err != nil {
		return s, err
	}
	s = s.withPaths(pathtext.Decode)
	s.Version = version
	return s, s.check()
}

func (s *Settings) table() (t table) {
	if err := convert(s.withPaths(pathtext.Encode), &t); err != nil {
		panic(err) // every field has a TOML form
	}
	return t
}

func convert[From, To any](from From, to *To) error {
	text, err := toml.Marshal(from)
	return cmp.Or(err, toml.Unmarshal(text, to))
}

// Save writes what has been changed, if anything has. The rest is kept as the file now has it,
// which another window or an editor may have changed meanwhile.
func (s *Store) Save() error {
	now := s.table()
	if s.Dir == "" || s.ReadErr != nil || reflect.DeepEqual(now, s.unchanged) {
		return nil
	}
	stored, text, err := s.read()
	if err != nil {
		s.ReadErr = err
		return fmt.Errorf("the settings were not saved, so as to keep their damaged file: %w", err)
	}
	if err := s.write(applyChanges(s.unchanged, now, stored.table()), text); err != nil {
		return err
	}
	s.unchanged = now
	return nil
}

// write replaces the file, and keeps the comments of its earlier text.
func (s *Store) write(t table, earlier string) error {
	var ordered Settings // which also brings the comments
	if err := cmp.Or(convert(t, &ordered), os.MkdirAll(s.Dir, 0o777)); err != nil {
		return fmt.Errorf("cannot save the settings: %w", err)
	}
	return atomicfile.Write(s.Path(), func(w io.Writer) error {
		text, err := toml.Marshal(ordered)
		if err == nil {
			_, err = io.WriteString(w, withCommentsOf(earlier, string(text)))
		}
		return err
	})
}

// applyChanges makes in onto the changes that lead from before to after, and returns it.
func applyChanges(before, after, onto table) table {
	for key := range before {
		if _, kept := after[key]; !kept {
			delete(onto, key)
		}
	}
	for key, value := range after {
		was, _ := before[key].(table)
		is, nested := value.(table)
		if there, ok := onto[key].(table); nested && ok {
			applyChanges(was, is, there)
		} else if !reflect.DeepEqual(before[key], value) {
			onto[key] = value
		}
	}
	return onto
}

// SetAside renames a damaged file, writes the settings in use in its place, and returns its new path.
func (s *Store) SetAside() (string, error) {
	aside := filepath.Join(s.Dir, time.Now().Format("settings damaged 2006-01-02 15.04.05")+".toml")
	if err := os.Rename(s.Path(), aside); err != nil {
		return "", err
	}
	s.ReadErr, s.unchanged = nil, s.table()
	return aside, s.write(s.unchanged, "")
}
