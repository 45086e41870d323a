package openbveapi

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"footplate/content/plugin/dotnet/interp"
)

// The slots of a SoundHandle.
const soundPlaying, soundVolume, soundPitch = 0, 1, 2

// hostClass has the methods behind the delegates of LoadProperties.
const hostClass = "Footplate.TrainHost"

// eventCost is the price of an event, in instructions.
const eventCost = 200

func (p *Plugin) hostClass() interp.Class {
	doors := func(kind EventKind) interp.Func {
		return func(c interp.Call) interp.Value {
			return p.emit(Event{Kind: kind, Doors: Doors(c.A[1].N&1 | c.A[2].N&1<<1)})
		}
	}
	message := func(c interp.Call, first int) Event {
		return Event{Kind: ShowMessage, Text: plainText(c.A[first]), Colour: Colour(c.A[first+1].N), Seconds: finite(c.A[first+2])}
	}
	return interp.Class{Name: hostClass, Members: interp.Members{
		"PlaySound(...)":    func(c interp.Call) interp.Value { return p.play(c, -1) },
		"PlayCarSound(...)": func(c interp.Call) interp.Value { return p.play(c, c.A[5].Int()) },
		"PlayMultipleCarSound(...)": func(c interp.Call) interp.Value {
			var handles []interp.Value
			for _, car := range c.Object(5).Fields {
				handles = append(handles, p.play(c, car.Int()))
			}
			return c.ArrayOf(c.Type("SoundHandle"), handles)
		},
		"AddMessage(...)": func(c interp.Call) interp.Value { return p.emit(message(c, 1)) },
		"AddScore(...)": func(c interp.Call) interp.Value {
			e := message(c, 2)
			e.Kind, e.Points = AddScore, c.A[1].Int()
			return p.emit(e)
		},
		"OpenDoors(...)":  doors(OpenDoors),
		"CloseDoors(...)": doors(CloseDoors),
	}}
}

// finite returns a number that a save can hold.
func finite(v interp.Value) float64 {
	const largest = 1e9
	if math.IsNaN(v.Float()) {
		return 0
	}
	return min(max(v.Float(), -largest), largest)
}

// plainText returns a plug-in's string, cut to MaxText, with no control characters but line feeds.
func plainText(v interp.Value) string {
	if v.R == nil {
		return ""
	}
	return clean(interp.Ref(&interp.Object{Text: v.R.Text[:min(len(v.R.Text), MaxText)]}).String())
}

func clean(text string) string {
	runes := []rune(text[:min(len(text), 4*MaxText)])
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		if r != '\n' && unicode.IsControl(r) {
			return -1
		}
		return r
	}, string(runes[:min(len(runes), MaxText)]))
}

func (p *Plugin) emit(e Event) interp.Value {
	p.m.Pay(eventCost + len(e.Text))
	if len(p.state.Events) >= MaxEvents {
		p.m.Stop(interp.Limit, "it asked for more than %d sounds and messages at once", MaxEvents)
	}
	p.state.Events = append(p.state.Events, e)
	return interp.Value{}
}

// handles returns the array that holds the SoundHandle of each of the state's Sounds.
func (p *Plugin) handles() *interp.Object { return p.m.Root(rootSounds).R }

func (p *Plugin) play(c interp.Call, car int) interp.Value {
	s := &p.state
	if len(s.Sounds) == MaxSounds {
		p.dropSound(max(slices.IndexFunc(s.Sounds, func(s Sound) bool { return !s.Looped }), 0), true)
	}
	s.LastSound++
	sound := Sound{ID: s.LastSound, Index: c.A[1].Int(), Car: car, Volume: finite(c.A[2]), Pitch: finite(c.A[3]), Looped: c.A[4].Bool(), Started: s.Time}
	p.emit(Event{Kind: PlaySound, Sound: sound})
	handle := c.New(c.Type("SoundHandle"), interp.Bool(true), c.A[2], c.A[3])
	c.Append(p.handles(), handle)
	s.Sounds = append(s.Sounds, sound)
	return handle
}

func (p *Plugin) dropSound(i int, tell bool) {
	if tell {
		p.emit(Event{Kind: StopSound, Sound: p.state.Sounds[i]})
	}
	handles := p.handles()
	*handles.Fields[i].Field(soundPlaying) = interp.Bool(false)
	handles.Fields = slices.Delete(handles.Fields, i, i+1)
	p.state.Sounds = slices.Delete(p.state.Sounds, i, i+1)
}

// reviewSounds tells of the handles that the plug-in has stopped or changed, oldest first.
func (p *Plugin) reviewSounds() {
	for i := 0; i < len(p.state.Sounds); i++ {
		sound, handle := &p.state.Sounds[i], p.handles().Fields[i]
		volume, pitch := finite(*handle.Field(soundVolume)), finite(*handle.Field(soundPitch))
		if !handle.Field(soundPlaying).Bool() {
			p.dropSound(i, true)
			i--
		} else if volume != sound.Volume || pitch != sound.Pitch {
			sound.Volume, sound.Pitch = volume, pitch
			p.emit(Event{Kind: AdjustSound, Sound: *sound})
		}
	}
}

// SetClock moves the clock to a time of day, as at the start of a run or at a jump. The sounds that
// are playing keep their ages.
func (p *Plugin) SetClock(seconds float64) {
	for i := range p.state.Sounds {
		p.state.Sounds[i].Started += seconds - p.state.Time
	}
	p.state.Time = seconds
}

// Sounds returns the sounds that are playing, oldest first. The slice is good until the next call.
func (p *Plugin) Sounds() []Sound { return p.state.Sounds }

// EndSounds makes Playing false for each sound that has come to its end, and gives no event. A
// plug-in acts on that, so judge by the simulation's time and the sound's length, not by a speaker.
func (p *Plugin) EndSounds(ended func(Sound) bool) {
	for i := len(p.state.Sounds) - 1; i >= 0; i-- {
		if ended(p.state.Sounds[i]) {
			p.dropSound(i, false)
		}
	}
}

// Events returns what the plug-in has asked for since it was last called, in order. Call it after
// each Elapse. The slice is good until the next call of any method.
func (p *Plugin) Events() []Event {
	events := p.state.Events
	p.state.Events = events[:0]
	return events
}
