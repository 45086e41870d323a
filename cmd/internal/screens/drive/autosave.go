package drive

import (
	"bytes"
	"cmp"
	"fmt"

	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive/autosave"
	"footplate/route"
	"footplate/sim"
	"footplate/sim/save"
)

// autosaves is what a drive keeps in order to save itself.
type autosaves struct {
	stop   *route.Station // where the train was calling in the last frame, if anywhere
	last   []byte         // the latest save
	writes writeQueue
	err    error         // why the latest one failed
	stage  *screen.Stage // on which the player is told of that
}

func callingAt(w *sim.World) *route.Station {
	if now := w.Status().Station; now.Boarding {
		return now.Station
	}
	return nil
}

// saveAtStops saves the drive as each stop begins.
func (d *Drive) saveAtStops() {
	a, stop := &d.autosaves, callingAt(d.World)
	if stop != nil && stop != a.stop {
		d.autosave()
	}
	a.stop = stop
	a.writes.poll(a.finish)
}

// autosave takes the state at once, and writes it in the background, after any earlier one.
// A derailed train is not saved, so that the latest save is always one to go on from. Nor is a lesson,
// or a drive that has not moved, which would push out the saves of real drives.
func (d *Drive) autosave() {
	if !d.moved {
		return
	}
	d.logSave()
	a, saves := &d.autosaves, d.settings.Saves()
	if saves == "" || d.Replaying() || d.Lesson != nil || d.World.Ending() == sim.Derailed {
		return
	}
	var state bytes.Buffer
	failure := save.Write(d.World, &state)
	if failure == nil && bytes.Equal(state.Bytes(), a.last) {
		return
	}
	title := runner.FileTitle(d.Route.File)
	path, _ := d.Route.File.OnDisk()
	a.last = state.Bytes()
	a.writes.add(func() error {
		if failure != nil {
			return failure
		}
		return autosave.Write(saves, title, cmp.Or(path, title), state.Bytes())
	})
}

func (a *autosaves) finish(err error) {
	a.err = nil
	if err != nil {
		a.last, a.err = nil, fmt.Errorf("the drive was not saved automatically: %w", err)
		a.stage.ToastError(a.err)
	}
}

// AutosaveErr returns why the latest automatic save failed, or nil.
func (d *Drive) AutosaveErr() error { return d.autosaves.err }

// Close saves the drive, and finishes its recordings and its entry in the logbook.
// A drive that crashed in a frame is not saved, since its state may be half changed.
func (d *Drive) Close() error {
	if d.began && !d.still && !d.inFrame {
		d.autosave()
	}
	d.autosaves.writes.wait(d.autosaves.finish)
	d.leaveSeat()
	d.closeLogbook()
	return d.Run.Close()
}
