// Package audio decodes sound files: WAV, FLAC and MP3, each known by its first
// bytes and never by its name.
package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/go-mp3"
	"github.com/mewkiz/flac"
)

// The largest sound that is decoded.
const (
	maxSamples  = 50_000_000 // a channel: nearly 19 minutes at 44.1 kHz
	maxChannels = 8
	maxRate     = 768_000 // Hz
)

// ErrTooLarge is wrapped by the error for a sound past maxSamples.
var ErrTooLarge = errors.New("too long")

// ErrUnsupported is wrapped by the error for a coding that is known but not read.
var ErrUnsupported = errors.New("not supported")

// Clip is a decoded sound. Its channels are mixed into one of 16-bit samples,
// since it is played from a point in space.
type Clip struct {
	Rate    int // Hz
	Samples []int16
}

// Decode decodes a sound file. One that is cut short gives the part that is there.
func Decode(data []byte) (Clip, error) {
	const id3Header = 10
	if bytes.HasPrefix(data, []byte("ID3")) && len(data) >= id3Header {
		length := 0
		for _, b := range data[6:id3Header] {
			length = length<<7 | int(b&0x7f)
		}
		data = data[min(id3Header+length, len(data)):]
	}
	data = bytes.TrimLeft(data, "\x00")
	switch signature := string(data[:min(4, len(data))]); {
	case signature == "RIFF" || signature == "RIFX" || signature == "RF64":
		return decodeWAV(data)
	case signature == "fLaC":
		return guarded("FLAC", decodeFLAC, data)
	case signature == "OggS":
		return Clip{}, fmt.Errorf("sound in Ogg files is %w", ErrUnsupported)
	case len(data) > 1 && data[0] == 0xff && data[1] >= 0xe0:
		return guarded("MP3", decodeMP3, data)
	}
	return Clip{}, errors.New("not a WAV, FLAC or MP3 sound")
}

// guarded runs a decoder built on a library that may panic on a garbled stream.
func guarded(name string, decode func([]byte) (Clip, error), data []byte) (clip Clip, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			clip, err = Clip{}, fmt.Errorf("the %s sound is garbled (%v)", name, cause)
		}
	}()
	clip, err = decode(data)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("the %s sound cannot be read (%w)", name, err)
	}
	return clip, err
}

func checkLength(samples int64) error {
	if samples > maxSamples {
		return fmt.Errorf("the sound is %w: the limit is %d million samples a channel", ErrTooLarge, maxSamples/1_000_000)
	}
	return nil
}

func checkLayout(rate, channels int) error {
	if rate < 1 || rate > maxRate || channels < 1 || channels > maxChannels {
		return fmt.Errorf("%d channels at %d Hz are outside the limits of 1 to %d channels and %d Hz",
			channels, rate, maxChannels, maxRate)
	}
	return nil
}

func decodeFLAC(data []byte) (Clip, error) {
	stream, err := flac.New(bytes.NewReader(data))
	if err != nil {
		return Clip{}, err
	}
	info := stream.Info
	if err := errors.Join(checkLayout(int(info.SampleRate), int(info.NChannels)), checkLength(int64(info.NSamples))); err != nil {
		return Clip{}, err
	}
	clip := Clip{Rate: int(info.SampleRate)}
	for unpacked := int64(0); ; {
		frame, err := stream.ParseNext()
		if err != nil {
			return partial(clip, err)
		}
		// The header need not tell the length. Channels past two count extra, to bound the work.
		unpacked += int64(frame.BlockSize) * int64(len(frame.Subframes)+1) / 2
		if err := checkLength(unpacked); err != nil {
			return Clip{}, err
		}
		for i := range int(frame.BlockSize) {
			var sum int64
			for _, channel := range frame.Subframes {
				sum += int64(channel.Samples[i])
			}
			clip.Samples = append(clip.Samples, int16(sum<<16>>info.BitsPerSample/int64(len(frame.Subframes))))
		}
	}
}

func decodeMP3(data []byte) (Clip, error) {
	const pairBytes = 4 // the decoder always gives 16-bit stereo
	// Given a seeker, the decoder measures the stream first, but then refuses junk
	// at its end. So one decoder measures and another reads.
	if measured, err := mp3.NewDecoder(bytes.NewReader(data)); err == nil {
		if err := checkLength(measured.Length() / pairBytes); err != nil {
			return Clip{}, err
		}
	}
	decoder, err := mp3.NewDecoder(bytes.NewBuffer(data))
	if err != nil {
		return Clip{}, err
	}
	clip := Clip{Rate: decoder.SampleRate()}
	pairs := make([]byte, 4096*pairBytes)
	for {
		n, err := decoder.Read(pairs)
		clip.Samples = appendMixed(clip.Samples, pairs[:n], 2, 2, signed)
		if err != nil {
			return partial(clip, err)
		}
		if err := checkLength(int64(len(clip.Samples))); err != nil {
			return Clip{}, err
		}
	}
}

// partial keeps what came before the end of a stream or a fault in it.
func partial(clip Clip, err error) (Clip, error) {
	if err == io.EOF || len(clip.Samples) > 0 {
		return clip, nil
	}
	return Clip{}, err
}
