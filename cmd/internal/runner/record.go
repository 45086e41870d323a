package runner

import (
	"cmp"
	"io"
	"time"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/sim"
	"footplate/sim/save"
)

// A recording is one that is written to a file. A run may have several.
type recording struct {
	file   *atomicfile.File
	writer *save.Recording
	held   bool // its file appears only if it is published
}

// Record records the run from now on. The file appears when the run is closed.
func (d *Run) Record(path string) error {
	return d.record(path, func(file *atomicfile.File) io.Writer { return file })
}

// RecordLive is Record for a run that cannot be made again. The file appears at once and grows with
// the run, so it is there even if the process is killed.
func (d *Run) RecordLive(path string) error {
	err := d.RecordHeld(path)
	if err != nil {
		return err
	}
	return d.PublishRecording()
}

// RecordHeld starts a recording whose file never appears, unless PublishRecording is called.
func (d *Run) RecordHeld(path string) error {
	err := d.record(path, func(file *atomicfile.File) io.Writer { return flushing{file} })
	if err == nil {
		d.recordings[len(d.recordings)-1].held = true
	}
	return err
}

// PublishRecording makes the latest recording live, if it is held.
func (d *Run) PublishRecording() error {
	last := len(d.recordings) - 1
	if last < 0 || !d.recordings[last].held {
		return nil
	}
	err := d.recordings[last].file.Publish()
	d.recordings[last].held = err != nil
	return err
}

// A flushing file hands each write to the system at once, but does not wait for the disk.
type flushing struct{ file *atomicfile.File }

func (f flushing) Write(data []byte) (int, error) {
	n, err := f.file.Write(data)
	return n, cmp.Or(err, f.file.Flush())
}

func (d *Run) record(path string, through func(*atomicfile.File) io.Writer) error {
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	writer, err := save.Record(d.World, through(file))
	if err != nil {
		file.Discard()
		return err
	}
	d.recordings = append(d.recordings, recording{file: file, writer: writer})
	return nil
}

func (r recording) finish() error {
	defer r.file.Discard()
	err := r.writer.End()
	if r.held {
		return nil
	}
	return cmp.Or(r.file.Commit(), err) // a failure to write shows again in Commit, which names the file
}

// blackBoxTicks is how often the black box starts afresh, which bounds both its size and the wait
// for a crash in its replay.
const blackBoxTicks = int(10 * time.Minute / sim.Tick)

// A blackBox is a recording that is kept only if the program crashes. It is never ended, and
// nothing that goes wrong with it is the player's concern.
type blackBox struct {
	fresh  func() io.Writer
	writer *save.Recording
	ticks  int
}

// KeepBlackBox records the last minutes of the run. Each call of fresh starts a recording that takes
// the place of the one before.
func (d *Run) KeepBlackBox(fresh func() io.Writer) {
	d.blackBox.fresh = fresh
	d.blackBox.start(d.World)
}

func (b *blackBox) start(w *sim.World) {
	if b.writer != nil {
		_ = b.writer.End()
	}
	b.writer, _ = save.Record(w, b.fresh())
	b.ticks = 0
}

func (b *blackBox) tick(w *sim.World) {
	b.ticks++
	if b.ticks > blackBoxTicks && b.fresh != nil {
		b.start(w)
	}
}
