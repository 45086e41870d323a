// Package kit starts a cab: it writes a small train, and adds ready-made gauges, levers, lamps and
// buttons to a panel.animated.
package kit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/edit"
	"footplate/content"
)

// Start writes a small train into a folder that holds none. Its 3D cab has what a driver needs, and room for more.
func Start(dir string) error {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read is reported when it is written
	for _, e := range entries {
		name := strings.ToLower(e.Name())
		if _, taken := addon.BuiltinTrain().Find(name); taken || name == "train.xml" || name == "panel.xml" {
			return fmt.Errorf("%s is already there; move it away or choose another folder", filepath.Join(dir, e.Name()))
		}
	}
	return new(edit.History).Do("Start a cab", func(step *edit.Step) error {
		const heading = "; Positions are metres from the middle of the car at rail level. Angles are radians.\r\n"
		panel := filepath.Join(dir, "panel.animated")
		err := errors.Join(AddTrain(step, dir), step.Put(panel, []byte(heading)))
		for _, f := range catalogue().starter {
			if err == nil {
				_, err = Add(step, panel, f.item, f.position, f.normal)
			}
		}
		return err
	})
}

// AddTrain adds the built-in train, without its cabs, to a folder. Files that are there already stay as they are.
// It refuses the folder of a BVE 5 vehicle.
func AddTrain(step *edit.Step, dir string) error {
	folder, _, _ := new(addon.Libraries).Open(dir) // a new train has no folder yet
	vehicle := addon.VehicleIn(folder)
	if vehicle.Exists() {
		return fmt.Errorf("%s holds the BVE 5 vehicle %s, which cannot have a 3D cab; name the folder of an openBVE train, or a new one", dir, vehicle.Name())
	}
	for _, f := range addon.BuiltinTrain().List() {
		if f.Name() == "Cab" || f.Name() == "Flat" || strings.HasPrefix(f.Name(), "panel") {
			continue
		}
		err := addMissing(step, f, filepath.Join(dir, f.Name()))
		if err != nil {
			return err
		}
	}
	return nil
}

// addMissing copies a file or a folder, but for the files that the target has.
func addMissing(step *edit.Step, source content.File, target string) error {
	if source.IsDir() {
		for _, f := range source.List() {
			err := addMissing(step, f, filepath.Join(target, f.Name()))
			if err != nil {
				return err
			}
		}
		return nil
	}
	_, exists, err := step.Read(target)
	if exists || err != nil {
		return err
	}
	data, err := source.Read()
	if err != nil {
		return err
	}
	return step.Put(target, data)
}
