package drive

import (
	"footplate/cmd/internal/controls"
	"footplate/cmd/internal/screen"
	"footplate/content"
	"footplate/sim"
	"footplate/train"
)

// A lesson is what the player is being told to do.
type lesson struct {
	first     float64 // the track position at which the drive began
	started   bool
	over      bool
	key       train.Key // the last that the safety system waited for,
	keyAction controls.Action
}

// noticeTime is how many seconds the notices about the content stay up at the start.
const noticeTime = 10

// prompt puts into the readout what the safety system waits for, else the next step of the lesson.
func (d *Drive) prompt(s *screen.Stage) {
	r, l := &d.readout, &d.lesson
	for i := 0; i < len(d.Notices) && d.World.Elapsed() < noticeTime; i++ {
		r.Messages = append(r.Messages, sim.Message{Text: d.Notices[i]})
	}
	var action controls.Action
	switch {
	case d.paused:
		r.Prompt, action = "Paused. Go on with", controls.Pause
	case r.Computer || d.Replaying():
	case r.Advice.Prompt != "":
		if r.Advice.Key != l.key || l.keyAction == "" {
			l.key, l.keyAction = r.Advice.Key, controls.ActionFor(train.KeyCommand(r.Advice.Key, train.Tap))
		}
		r.Prompt, action = r.Advice.Prompt, l.keyAction
	case d.settings.Drive.Hints && d.Route.File.Library() == content.Builtin().Library():
		r.Prompt, action = l.hint(s, &r.Status, d.Train)
	}
	r.PromptKey = d.keyboard.Name(action)
}

// hint returns the next step of the first departure and stop, and the action that takes it.
func (l *lesson) hint(s *screen.Stage, now *sim.Status, spec *train.Spec) (string, controls.Action) {
	const away = 100.0 // metres from the start, beyond which a platform is the next one
	if !l.started {
		l.started, l.first = true, now.At
	}
	stop := &now.Station
	l.over = l.over || stop.Boarding && now.At > l.first+away
	more, less := controls.Action("POWER_UP"), controls.Action("POWER_DOWN")
	if spec.SingleHandle {
		more, less = "SINGLE_POWER", "SINGLE_NEUTRAL"
	}
	h := now.Handles
	switch {
	case l.over || stop.Station == nil:
		return "", ""
	case stop.Boarding && stop.LeavesIn > 0:
		return "Wait while the passengers board. Meanwhile, see all the keys with", controls.Keys
	case now.Doors[train.Left] == 1:
		return "Close the doors", "DOORS_LEFT"
	case stop.Boarding:
		return "", ""
	case stop.Adjust && stop.Distance < 0:
		return "You have run past the mark. Try again from 30 seconds ago", controls.Rewind
	case h.Reverser <= 0:
		return "Put the reverser forward", "REVERSER_UP"
	}
	return runningHint(s, now, more, less)
}

func runningHint(s *screen.Stage, now *sim.Status, more, less controls.Action) (string, controls.Action) {
	const (
		gentle, firm = 0.45, 0.65 // m/s² that would stop the train at the mark
		crawl        = 2.0        // m/s
		nearLimit    = 1.5        // m/s
	)
	stop, h := &now.Station, now.Handles
	braking, needed := h.Brake > 0 || h.Emergency, now.Speed*now.Speed/(2*max(stop.Distance, 0.1))
	switch {
	case now.Speed < crawl && stop.Distance < stop.Backward:
		return "Hold the brake on, and the doors will open", "BRAKE_UP"
	case needed > gentle && h.Power > 0:
		return s.UI.Join("Shut off power for ", stop.Name), less
	case needed > gentle && !braking, needed > firm && -now.Acceleration < needed:
		return "Brake, to stop in the green of the gauge", "BRAKE_UP"
	case needed > gentle:
		return "", ""
	case now.Speed > now.Limit && h.Power == 0:
		return "Brake to get under the limit", "BRAKE_UP"
	case braking && (needed < gentle/2 || now.Speed < crawl):
		return "Release the brake, a notch at a time", "BRAKE_DOWN"
	case now.Speed > now.Limit-nearLimit && h.Power > 0:
		return "Shut off power to keep to the limit", less
	case h.Power == 0 && !braking && now.Speed < now.Limit/2 && needed < gentle/4:
		return "Take power, a notch at a time", more
	}
	return "", ""
}
