package render

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"footplate/content"
	"footplate/render/internal/mix"
)

// Recorder writes what a Mixer would play to a WAV file, as 16-bit stereo at
// 44.1 kHz. It needs no device, runs as fast as it can, and gives the same bytes
// for the same calls.
type Recorder struct {
	file    io.WriteSeeker
	out     *bufio.Writer
	mix     *mix.Mixer
	seconds float64
	frames  int64
	samples []byte
}

const (
	wavHeaderBytes = 44
	maxWAVFrames   = (math.MaxUint32 - wavHeaderBytes) / mix.FrameBytes
)

// NewRecorder starts a recording in an empty file.
func NewRecorder(file io.WriteSeeker, options SoundOptions) *Recorder {
	const bufferBytes = 256 << 10
	r := &Recorder{file: file, out: bufio.NewWriterSize(file, bufferBytes), mix: options.newMix(true), samples: make([]byte, 1024*mix.FrameBytes)}
	_, _ = r.out.Write(wavHeader(0)) // it fits the buffer
	return r
}

// Record adds seconds of sound, usually a tick's, during which the listener hears those voices.
func (r *Recorder) Record(listener content.Listener, voices []content.Voice, seconds float64) error {
	r.seconds += seconds
	due := math.Round(r.seconds * mix.Rate)
	if due > maxWAVFrames {
		return errors.New("a WAV file cannot hold more than 6 hours and 45 minutes")
	}
	r.mix.Update(listener, voices)
	for r.frames < int64(due) {
		part := r.samples[:min(int64(len(r.samples)), (int64(due)-r.frames)*mix.FrameBytes)]
		_, _ = r.mix.Read(part) // it never fails
		if _, err := r.out.Write(part); err != nil {
			return err
		}
		r.frames += int64(len(part) / mix.FrameBytes)
	}
	return nil
}

// Finish completes the file, but does not close it.
func (r *Recorder) Finish() error {
	if err := r.out.Flush(); err != nil {
		return err
	}
	if _, err := r.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := r.file.Write(wavHeader(uint32(r.frames * mix.FrameBytes)))
	return err
}

func wavHeader(dataBytes uint32) []byte {
	const formatBytes, pcm, channels, bits = 16, 1, 2, 16
	le := binary.LittleEndian
	h := le.AppendUint32([]byte("RIFF"), wavHeaderBytes-8+dataBytes)
	h = le.AppendUint32(append(h, "WAVEfmt "...), formatBytes)
	h = le.AppendUint16(le.AppendUint16(h, pcm), channels)
	h = le.AppendUint32(le.AppendUint32(h, mix.Rate), mix.Rate*mix.FrameBytes)
	h = le.AppendUint16(le.AppendUint16(h, mix.FrameBytes), bits)
	return le.AppendUint32(append(h, "data"...), dataBytes)
}
