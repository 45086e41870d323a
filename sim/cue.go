package sim

// A cue is something that happened in this tick and can be heard. The running and flange sounds
// are not events: [route.Route.RailSoundsAt] gives them for any axle.
type cue struct {
	kind    cueKind
	service *service
	index   int // into the route's list for the kind
	axle    int
}

type cueKind uint8

const (
	announcementCue cueKind = iota
	pointworkCue
	arrivalCue
	wheelCue   // an axle has passed an announcement
	requestCue // its index is a train.Call
)

func (w *World) cue(c cue) {
	if !w.carried {
		w.cues = append(w.cues, c)
	}
}
