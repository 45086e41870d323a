package save

import (
	"slices"

	"footplate/content"
	"footplate/sim"
	"footplate/sim/message"
)

// A change is a [message.Change], with how much of it is known.
type change struct {
	message.Change
	known bool // the file's fingerprints can be compared with ours
}

func changeSince(a *header, w *sim.World) change {
	var c change
	for _, name := range slices.Concat(missingFrom(w.Content.Digests, a.Content), missingFrom(a.Content, w.Content.Digests)) {
		if len(c.Files) <= message.NamedFiles && !slices.Contains(c.Files, name) {
			c.Files = append(c.Files, name)
		}
	}
	c.known = a.Layout != nil && a.Layout.Method == sim.FingerprintMethod
	for _, p := range sim.ContentParts {
		if c.known && a.Layout.Parts[p.Part] != w.Content.Layout().Parts[p.Part] {
			c.Parts = append(c.Parts, p.Part)
		}
	}
	return c
}

// none reports whether the same was loaded, however its files are spelt.
func (c change) none() bool { return len(c.Parts) == 0 && (c.known || len(c.Files) == 0) }

// mayTouch reports whether any of some parts has changed, or may have.
func (c change) mayTouch(parts ...message.Part) bool {
	return !c.known || slices.ContainsFunc(parts, func(p message.Part) bool { return slices.Contains(c.Parts, p) })
}

// described returns the change for a message. If no file is known to differ, the other trains do,
// since their files have no digests.
func (c change) described() *message.Change {
	if len(c.Parts) == 0 && len(c.Files) == 0 {
		c.Parts = []message.Part{message.TrafficPart}
	}
	return &c.Change
}

// builtinRoute reports whether a file was made on the built-in line, and is being opened on it.
// That line changes with the program, by no choice of the user's.
func (h *header) builtinRoute(w *sim.World) bool {
	_, found := content.Builtin().Find("Railway/Route/Footplate/" + string(h.Route))
	return found && h.Options.Origin.Route == "" && string(h.Route) == w.Route().File.Name()
}

// builtinTrain is the same for the built-in train.
func (h *header) builtinTrain(w *sim.World) bool {
	_, found := content.Builtin().Find("Train/" + string(h.Train))
	return found && h.Options.Origin.Train == "" && string(h.Train) == w.Player.Spec.Name
}

// onlyBuiltin reports whether all that has changed is built in.
func (h *header) onlyBuiltin(w *sim.World, c change) bool {
	ofRoute := len(missingFrom(h.Content, w.Content.Digests[:len(w.Route().Sources)])) > 0
	ofTrain := len(missingFrom(h.Content, w.Content.Digests[len(w.Route().Sources):])) > 0
	if c.known {
		ofTrain = c.mayTouch(message.TrainPart)
		ofRoute = slices.ContainsFunc(c.Parts, func(p message.Part) bool { return p != message.TrainPart })
	}
	route, train := h.builtinRoute(w), h.builtinTrain(w)
	return (route || train) && (route || !ofRoute) && (train || !ofTrain)
}
