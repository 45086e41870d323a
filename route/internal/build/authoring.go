package build

import (
	"cmp"
	"slices"
	"strconv"

	"footplate/content"
	"footplate/route"
	"footplate/route/internal/structure"
	"footplate/route/track"
)

// NoteCurve tells the trace, if there is one, of a command that sets the curve of rail 0.
func (b *Rails) NoteCurve(at float64) {
	t := b.Route.Trace
	if t != nil {
		t.Curves = append(t.Curves, at)
	}
}

// noteAuthoring completes the trace, if there is one, once the objects are placed.
func (b *Builder) noteAuthoring() {
	t := b.Route.Trace
	if t == nil || !b.WantsScenery() {
		return
	}
	t.LengthUnit = cmp.Or(t.LengthUnit, 1)
	t.Structures, t.Base = b.structures(), b.Scenery.baseAt
	if !b.Options.Refreshable {
		b.Scenery.objects, b.Scenery.stances = nil, nil // Base keeps the builder in memory
	}
}

func (b *Builder) structures() (all []route.Structure) {
	for key, e := range b.Catalogue.Loaded() {
		s := route.Structure{Key: cmp.Or(key.Name, strconv.Itoa(key.Index)), File: e.File, Object: e.Object}
		if key.Kind == structure.Rail {
			s.Use = route.RailStructure
		} else if key.Kind != structure.FreeObj && key.Name == "" {
			continue
		}
		all = append(all, s)
	}
	return all
}

// allowRefresh must be called when the text has been read, and before any object is.
func (b *Builder) allowRefresh() {
	isSource := func(f content.File) bool { return slices.Contains(b.Route.Sources, f) }
	text := b.Loader.Checkpoint(slices.DeleteFunc(b.Catalogue.Files(), isSource))
	b.Route.Trace.Refresh = func(paths []string) (*route.Route, *content.Loader) {
		b.Loader = text.Resume(paths)
		if b.Loader == nil {
			return nil, nil
		}
		changed := b.Catalogue.Reload(b.Loader, b.Options.Scenery == route.AllScenery)
		if slices.ContainsFunc(b.unplaced, func(e *structure.Entry) bool { return changed[e] }) {
			return nil, nil
		}
		r, trace := *b.Route, *b.Route.Trace
		r.Grid, r.Trace, trace.Structures = b.Scenery.grid(changed), &trace, b.structures()
		if b.Err != nil {
			return nil, nil
		}
		return &r, b.Loader
	}
}

// baseAt returns where an object with no offsets would stand.
func (b *Scenery) baseAt(rail int, at float64) route.Frame {
	o := pendingObject{Instance: Instance{cause: &route.Cause{Rail: rail}}, at: at}
	switch {
	case b.rails.designed:
		pose := b.Route.Rail(max(rail, 0)).Path.Pose(at)
		pose.Gradient = 0
		return route.FrameOf(pose)
	case rail == GroundRail:
		o.mount = onGround
	}
	o.segment = int32(min(max(track.SegmentOf(at, b.Route.SegmentLength)-b.first, 0), len(b.Route.Samples)-1))
	p := placer{Scenery: b, frameFor: [2]int{-1}}
	return p.base(&o)
}
