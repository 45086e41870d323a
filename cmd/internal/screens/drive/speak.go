package drive

import (
	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/screens/drive/spoken"
	"footplate/cmd/internal/system/speech"
	"footplate/cmd/internal/wording"
	"footplate/content"
)

// speaking is what a drive keeps in order to be spoken.
type speaking struct {
	narrator *spoken.Narrator // nil while speech is off
	tone     spoken.Tone
}

var questions = map[bindings.Action]spoken.Question{
	bindings.SaySpeed: spoken.AskSpeed, bindings.SaySignal: spoken.AskSignal, bindings.SayStation: spoken.AskStation,
	bindings.SayLimit: spoken.AskLimit, bindings.SayAhead: spoken.AskAhead, bindings.SayTrain: spoken.AskTrain,
}

// narrate says what has happened in this frame, and the prompt.
func (d *Drive) narrate(s *screen.Stage, prompt spoken.Prompt) {
	k := &d.speaking
	switch {
	case !s.Speaking():
		k.narrator = nil
		return
	case d.menus.open():
		return
	case k.narrator == nil:
		k.narrator = spoken.New(d.World, s.Say)
		for _, notice := range d.Notices {
			s.Say(speech.Sentence{Text: notice})
		}
	}
	k.narrator.Follow(d.units().SpeedUnit)
	prompt.Key = wording.KeyName(prompt.Key)
	k.narrator.Prompt(prompt)
}

// answer says what a key asks for, and reports whether it asks for anything.
func (d *Drive) answer(action bindings.Action) bool {
	question, asks := questions[action]
	if asks && d.speaking.narrator != nil {
		d.speaking.narrator.Answer(question)
	}
	return asks
}

// appendTone appends the tone that closes in on a stop, while it sounds.
func (d *Drive) appendTone(voices []content.Voice) []content.Voice {
	if !d.aids.StopTone {
		return voices
	}
	return d.speaking.tone.AppendVoice(voices, d.World, &d.aids.coach)
}
