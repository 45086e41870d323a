package drive

import (
	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/screens/drive/spoken"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/sim"
	"footplate/sim/hint"
	"footplate/sim/message"
	"footplate/train/controls"
	"footplate/train/safety"
)

// prompt puts into the readout what the safety system waits for, or else the next hint, and has it spoken.
func (d *Drive) prompt(s *screen.Stage) {
	const noticeTime = 10 // seconds for which the notices about the content show at the start
	r := &d.readout
	for i := 0; i < len(d.Notices) && d.World.Elapsed() < noticeTime; i++ {
		r.Messages = append(r.Messages, sim.ShownMessage{Message: message.Plain(d.Notices[i])})
	}
	d.shortenPluginFaults()
	if d.World.Elapsed() < 2*noticeTime && !d.Replaying() && d.World.CanStartUp() {
		r.Messages = append(r.Messages, sim.ShownMessage{Message: message.Message{ID: message.StartUpOffered}})
	}
	const couplingNotice = 800 // metres
	if d.Lesson != nil && d.Lesson.Note() != "" {
		r.Messages = append(r.Messages, sim.ShownMessage{Message: message.Plain(lang.Text(d.Lesson.Note()))})
	}
	var action bindings.Action
	switch {
	case d.paused:
		r.Prompt, action = lang.Text("Paused. Go on with"), bindings.Pause
	case r.Computer || d.Replaying():
	case d.World.StartingUp():
		r.Prompt = lang.Text("The computer is starting the train up")
	case r.Advice.Prompt != "":
		r.Prompt, action = wording.Safety(r.Advice.Prompt), d.keyboard.ActionFor(sim.Input{Command: wanted(&r.Advice, r.Handles.Reverser)})
	case r.Advice.Withholding && d.World.Train().Handles().Power > 0:
		r.Prompt, action = lang.Text("The train's plug-in is holding the train. Its manual may say why. See its keys with"), bindings.Keys
	case r.Advice.Intervening: // and no hint would help
	case r.ChangeEnds:
		r.Prompt, action = lang.Text("Change ends with"), bindings.ChangeEnds
	case r.ToCouple < couplingNotice:
		r.Prompt = lang.Text("Couple to the cars ahead at a walking pace")
	default:
		d.narrate(s, d.promptHint(s))
		return
	}
	r.PromptKey = d.keyboard.Name(action)
	d.narrate(s, spoken.Prompt{Text: r.Prompt, Key: r.PromptKey})
}

// wanted returns the control whose key goes with a safety system's prompt. In a step of starting up
// that has no key of its own, that is the reverser, if it is not yet where the system asks.
func wanted(a *safety.Advice, reverser int) controls.Command {
	step := safety.Bit(a.Set == safety.BrakedForward) - reverser
	if a.Key != controls.NoKey || !a.StartingUp || a.Set == safety.AnySetting || a.Set == safety.Braked || step == 0 {
		return a.Command()
	}
	return controls.Command{Control: controls.StepReverser, Value: min(max(step, -1), 1)}
}

// promptHint puts the next hint into the readout, if hints are shown, and returns what is to be said of it.
func (d *Drive) promptHint(s *screen.Stage) spoken.Prompt {
	r, next := &d.readout, d.aids.coach.Hint()
	text, key := s.UI.Text(wording.Hint(next.Kind), next.Notch), ""
	if next.Input != (sim.Input{}) {
		key = d.keyboard.Name(d.keyboard.ActionFor(next.Input))
	}
	switch {
	case !d.aids.Hints:
	case next.Kind == hint.WaitForPassengers && len(d.World.State.Tally.Stops) == 0:
		r.Prompt, r.PromptKey = lang.Text("Wait while the passengers board. Meanwhile, see all the keys with"), d.keyboard.Name(bindings.Keys)
	default:
		r.Prompt, r.PromptKey = text, key
	}
	if !d.aids.SpeakHints || next.Kind == hint.HoldBrake { // the handle has just said that
		return spoken.Prompt{}
	}
	return spoken.Prompt{Text: text, Key: key, Hint: true}
}

// shortenPluginFaults puts one line in place of a plug-in's fault, which can be a long .NET exception.
func (d *Drive) shortenPluginFaults() {
	r := &d.readout
	for i := range r.Messages {
		m := &r.Messages[i].Message
		if m.Text != "" && (m.Text == r.Advice.Fault || m.Text == d.PluginNotice) {
			*m = message.Plain(lang.Text("The plug-in failed. See the log."))
		}
	}
}
