package route

import (
	"footplate/content"
	"footplate/route/internal/csvrw"
)

func (b *builder) otherTrains(a *csvrw.Args) {
	if f, ok := b.besideRoute(a); ok {
		x := b.openSideFile(f, a.Pos(0))
		x.read(x.root, readers{"TrackFollowingObject": x.otherTrain})
	}
}

func (x sideFile) otherTrain(e *content.Element) {
	t := OtherTrain{Source: e.Pos}
	var folder *content.Element
	journey := func(e *content.Element) {
		waypoint := func(e *content.Element) { x.waypoint(e, &t) }
		x.read(e, readers{"Stop": waypoint, "Point": waypoint})
	}
	x.read(e, readers{
		"RunInterval": x.number(&t.Interval, 1), "PreTrain": x.number(&t.Interval, 1), "Stops": journey, "Points": journey,
		"Definition": func(e *content.Element) {
			x.read(e, readers{
				"AppearanceTime": x.time(&t.Appears), "LeaveTime": x.time(&t.Lifetime),
				"AppearanceStartPosition": x.amount(&t.Trigger.From, 1), "AppearanceEndPosition": x.amount(&t.Trigger.To, 1),
			})
		},
		"Train": func(e *content.Element) {
			x.read(e, readers{"Directory": func(e *content.Element) { folder = e }, "Reversed": x.flag(&t.Reversed)})
		},
	})
	if t.Trigger.From > 0 && t.Trigger.To <= t.Trigger.From {
		t.Trigger.To = maxPosition
	}
	switch {
	case folder == nil:
		x.ld.Errorf(e.Pos, content.BadValue, "this train has no folder, and is left out; name one in <Train><Directory>")
	case len(t.Waypoints) == 1 || len(t.Waypoints) == 0 && t.Interval == 0:
		x.ld.Errorf(e.Pos, content.BadValue, "this train has nowhere to go, and is left out; give it two stops or more, or a <RunInterval>")
	default:
		if t.Folder = x.trainFolder(folder); t.Folder.Exists() {
			x.r.OtherTrains = append(x.r.OtherTrains, t)
		}
	}
}

// trainFolder seeks a train beside the file, then in the Object folder, then among the library's trains.
func (x sideFile) trainFolder(e *content.Element) content.File {
	trains, _ := x.dir.Library().Root().Find("Train")
	for _, dir := range [...]content.File{x.dir, x.objects.Dir(), trains} {
		if f, ok := dir.Find(e.Text); ok && f.IsDir() {
			return f
		}
	}
	x.ld.Errorf(e.Pos, content.FileNotFound, "there is no train folder \"%s\" beside this file, in the Object folder or in the Train folder; install the train, or correct its name", e.Text)
	return content.File{}
}

func (x sideFile) waypoint(e *content.Element, t *OtherTrain) {
	const kmh = 1 / 3.6
	w := Waypoint{Stops: e.Is("Stop")}
	if n := len(t.Waypoints); n > 0 && !w.Stops {
		w.Backward = t.Waypoints[n-1].Backward
	}
	x.read(e, readers{
		"Position": x.amount(&w.At, 1), "StopPosition": x.amount(&w.At, 1), "Rail": x.count(&w.Rail),
		"Decelerate": x.amount(&w.Deceleration, kmh), "Accelerate": x.amount(&w.Acceleration, kmh),
		"PassingSpeed": x.amount(&w.PassingSpeed, kmh), "TargetSpeed": x.amount(&w.Speed, kmh),
		"StopTime": x.time(&w.Dwell), "Doors": x.doors(&w.Doors),
		"Direction": oneOf(x, &w.Backward, map[string]bool{"f": false, "1": false, "r": true, "-1": true}),
	})
	t.Waypoints = append(t.Waypoints, w)
	x.sited = append(x.sited, func() {
		if w.Rail != 0 && len(x.r.rail(w.Rail).nodes) == 0 {
			x.reportUnlaid(e.Pos, w.Rail, "the train runs on rail 0")
		}
	})
}
