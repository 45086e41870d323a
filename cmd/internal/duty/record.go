package duty

import (
	"cmp"
	"io"
	"time"

	"footplate/cmd/internal/atomicfile"
	"footplate/sim"
)

// A recording is the one that the user asked for.
type recording struct {
	file *atomicfile.File
	tape *sim.Recording
}

// Record records the run from now on. The file appears when the duty is closed.
func (d *Duty) Record(path string) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	tape, err := d.World.Record(file)
	if err != nil {
		file.Discard()
		return err
	}
	d.recording = recording{file, tape}
	return nil
}

func (r *recording) finish() error {
	file, tape := r.file, r.tape
	if file == nil {
		return nil
	}
	*r = recording{}
	defer file.Discard()
	err := tape.End()
	return cmp.Or(file.Commit(), err) // a failure to write shows again in Commit, which names the file
}

// blackBoxTicks is how often the black box starts afresh, which bounds both its size and the wait
// for a crash in its replay.
const blackBoxTicks = int(10 * time.Minute / sim.Tick)

// A blackBox is a recording that is kept only if the program crashes. It is never ended, and
// nothing that goes wrong with it is the player's concern.
type blackBox struct {
	fresh func() io.Writer
	tape  *sim.Recording
	ticks int
}

// KeepBlackBox records the last minutes of the run. Each call of fresh starts a recording that takes
// the place of the one before.
func (d *Duty) KeepBlackBox(fresh func() io.Writer) {
	d.blackBox.fresh = fresh
	d.blackBox.start(d.World)
}

func (b *blackBox) start(w *sim.World) {
	if b.tape != nil {
		_ = b.tape.End()
	}
	b.tape, _ = w.Record(b.fresh())
	b.ticks = 0
}

func (b *blackBox) tick(w *sim.World) {
	if b.ticks++; b.ticks > blackBoxTicks && b.fresh != nil {
		b.start(w)
	}
}
