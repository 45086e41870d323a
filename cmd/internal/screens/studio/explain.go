package studio

import (
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/workbench/gizmo"
	"footplate/cmd/internal/wording/lang"
	"footplate/content/anim"
)

// whyHidden says, for this frame, why the selected part cannot be seen, or gives "".
func (s *Studio) whyHidden(c *ui.Context, found anim.Inspection) string {
	p := &s.parts[s.selected]
	m := s.modelOf(s.selected)
	switch {
	case p.hidden:
		return c.Text("Hidden by you. Show brings it back.")
	case m == nil && s.pageIsDown(p.loaded):
		return c.Text("Hidden: it is on a page of the screen that is not up. panelScreen chooses the page.")
	case m == nil && found.State < 0 && len(found.Results) > 0:
		return c.Text("Hidden: its state formula gives {value}, and it is shown only for {states}.", number(c, found.Results[0].Value), stateRange(c, len(p.meshes)))
	case len(p.meshes) == 0:
		return c.Text("It has no mesh. It only carries other parts.")
	case m == nil || m.Mesh.Bounds.Empty():
		return c.Text("Hidden: its state {number} is empty, or names a file that is missing.", number(c, float64(found.State)))
	}
	box := m.Mesh.Bounds.Under(m.Transform)
	if !s.scene.FlatCab && box.Under(s.fromWorld()).Max[2] < s.spec.Eye[2] {
		return c.Text("It is behind the driver's eye. Go to shows it.")
	}
	view, _ := c.Where("Cab")
	pen := gizmo.New(c, s.scene.Camera, view)
	at, ahead := pen.Project(box.Centre())
	margin := float32(box.Max.Sub(box.Centre()).Len() / pen.Metres(1, box.Centre()))
	if !view.Empty() && (!ahead || !view.Inset(-margin, -margin).Contains(at)) && s.camera == driversEye && margin < view.W {
		return c.Text("It is outside the picture. Go to shows it.")
	}
	return ""
}

func stateRange(c *ui.Context, states int) string {
	if states <= 1 {
		return "0"
	}
	return c.Text("0 to {last}", number(c, float64(states-1)))
}

// pageIsDown reports whether what carries a part is itself hidden.
func (s *Studio) pageIsDown(p *anim.Part) bool {
	for i := range s.parts {
		if s.parts[i].loaded == p.Parent {
			found, _ := s.cab.Inspect(s.cab.ID(i))
			return found.State < 0
		}
	}
	return false
}

// whyStill says, for this frame, why the selected part does not change, or gives "".
func (s *Studio) whyStill(c *ui.Context, found anim.Inspection) string {
	p, m := &s.parts[s.selected], s.selectedPart().Movement
	switch {
	case len(found.Results) == 0 && !s.selectedPart().CanMove():
		return ""
	case len(found.Results) == 0:
		return c.Text("Still: it has no formula. The Motion and Lamp pages write one.")
	case len(m.Marks) == 1:
		return c.Text("Still: it has only one mark. Add another on the Motion page.")
	case len(p.readings) == 0:
		return c.Text("Its formulas read no variable, so the train cannot change it.")
	}
	for _, motion := range p.loaded.Motions {
		if motion.Damping != nil && motion.Damping.Frequency == 0 {
			return c.Text("Still: its damping has a frequency of 0, which holds it.")
		}
		if motion.Kind != anim.FollowTrack && motion.Direction.Len() == 0 {
			return c.Text("Still: the direction for {formula} is all zeros.", motion.Formula.Key)
		}
	}
	for _, r := range p.readings {
		if _, held := s.sliders.Held.Find(r); held {
			return c.Text("You are holding {variable}, so it does not follow the train. Click its dot to let go.", s.sliders.Name(r))
		}
	}
	if !s.live.on {
		return c.Text("The train stands still. Move the controls below, or go live.")
	}
	return ""
}

// pluginStatus says, for this frame, where pluginState comes from, and whether that is a fault.
func (s *Studio) pluginStatus(c *ui.Context) (text string, fault bool) {
	system, plugin := s.world.Safety().Name, s.pluginFacts
	switch trouble := s.world.Train().Advice().Fault; {
	case trouble != "":
		return trouble, true
	case system == "none":
		text, fault = c.Text("No safety system is running, so every pluginState is 0."), true
	case system == "uk":
		text = c.Text("pluginState comes from the built-in British safety system.")
	case system == "ats":
		text = c.Text("pluginState comes from the built-in Japanese safety system, which sets only 256 to 271.")
	case s.live.on:
		return c.Text("The plug-in is running, and sets pluginState."), false
	default:
		return c.Text("The plug-in has started, and is paused with the train. Go live to run it."), false
	}
	if plugin != "" {
		return c.Join(text, " ", plugin), true
	}
	return text, fault
}

// describePlugin returns why the train's own plug-in would not be running, or "" if it has none.
func (s *Studio) describePlugin() string {
	switch status := s.spec.Plugin(); {
	case status.Err != nil:
		return lang.Text("The train's own plug-in cannot run: {reason}", status.Err.Error())
	case status.Kind != "":
		return lang.Text("The train's own plug-in is not running. Choose it on the Drive tab.")
	}
	return ""
}

// drawReasons says why the selected part is hidden or still, and what sets the plug-in's values that it reads.
func (s *Studio) drawReasons(c *ui.Context, page *ui.Rect, found anim.Inspection) {
	note := func(text string, colour ui.Colour) {
		if text == "" {
			return
		}
		style := ui.Style{Size: 13}
		box := page.CutTop(c.ParagraphHeight(text, page.W-2*ui.Gap, style) + ui.Gap + 3)
		page.CutTop(ui.Gap / 2)
		c.Round(box, ui.Radius, colour.Fade(0.14))
		box = box.Inset(ui.Gap, ui.Gap/2+1)
		c.Paragraph(&box, text, style)
	}
	note(s.whyHidden(c, found), ui.Warning)
	note(s.whyStill(c, found), ui.Info)
	for _, r := range s.parts[s.selected].readings {
		if r.Variable != anim.VarPluginState && r.Variable != anim.VarHasPlugin {
			continue
		}
		text, fault := s.pluginStatus(c)
		if fault {
			note(text, ui.Warning)
		} else {
			note(text, ui.Info)
		}
		return
	}
}
