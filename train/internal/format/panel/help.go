package panel

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"footplate/content/help"
)

// Help describes to an editor the cab file with a name, or gives nil if that is no panel's.
func Help(name string) *help.Format {
	switch strings.ToLower(name) {
	case "panel.cfg":
		return help.SectionFormat(describe(panel1Kinds(), panel1Help()))
	case "panel2.cfg":
		return help.SectionFormat(describe(panel2Kinds(), panel2Help()))
	case "panel.xml", "panel.animated.xml":
		return help.XMLFormat(xmlHelp())
	}
	return nil
}

// A glossary describes sections and keys by their first spellings. "[Name]" is a section, and
// "Section.Key" a key that means something else there than elsewhere.
type glossary map[string]*help.Topic

// describe returns the sections and keys that the reader knows, with what a glossary says of each.
func describe(kinds []sectionKind, g glossary) (sections []*help.Topic) {
	topic := func(spellings string, look func(first string) *help.Topic) *help.Topic {
		names := strings.Split(spellings, "|")
		t := *cmp.Or(look(names[0]), &help.Topic{})
		t.Name, t.Aliases = names[0], names[1:]
		return &t
	}
	for _, kind := range kinds {
		section := topic(kind.name, func(name string) *help.Topic { return g["["+name+"]"] })
		for _, key := range kind.keys {
			section.Keys = append(section.Keys, topic(key, func(name string) *help.Topic { return cmp.Or(g[section.Name+"."+name], g[name]) }))
		}
		sections = append(sections, section)
	}
	return sections
}

func says(text string, args ...help.Arg) *help.Topic { return help.About("", text, args...) }

func amount(unit, text string) *help.Topic { return says(text, help.Value("value", unit, "")) }

func pixel(text string) *help.Topic { return says(text, help.Values("pixels", "x", "y")...) }

func imageKey(text string) *help.Topic {
	return says(text, help.File("image", "", help.Image, help.Beside))
}

func colourKey(text string) *help.Topic { return amount("#RRGGBB", text) }

func oneOf(text string, words ...string) *help.Topic {
	return says(text, help.Choice("value", "", words...))
}

// subjectKey shows each subject with the formula that it stands for.
func subjectKey() *help.Topic {
	arg := help.Value("subject", "", "A d and a number after it give one digit, as kmphd1 gives the tens.")
	for _, name := range slices.Sorted(maps.Keys(subjects)) {
		meaning := subjects[name]
		if strings.Contains(meaning, "#") {
			meaning += ", where # is a number after the name"
		}
		arg.Words = append(arg.Words, help.Word{Text: name, Meaning: meaning})
	}
	return says("What it shows.", arg)
}

func panel2Help() glossary {
	const px, degrees = "pixels", "° clockwise from the top"
	return glossary{
		"[This]": says("The panel's background, its size, and how it fits the window."), "[PilotLamp]": says("An image that is shown while its subject is 1."),
		"[Needle]": says("An image that turns with its subject."), "[DigitalNumber]": says("A strip of images, of which the subject chooses one."),
		"[DigitalGauge]": says("A coloured sector that grows with its subject."), "[LinearGauge]": says("An image that slides with its subject."),
		"[Timetable]": says("Where the route's picture of the timetable is shown."), "[Windscreen]": says("Rain and snow on the glass, and the wipers."),

		"Resolution": amount(px, "The width of the panel that fills the window."),
		"Left":       amount(px, "The left edge of what can be scrolled to."), "Right": amount(px, "The right edge of what can be scrolled to."),
		"Top": amount(px, "The top of what can be scrolled to."), "Bottom": amount(px, "The bottom of what can be scrolled to."),
		"Center": pixel("The point that is in the middle of the window."), "This.Origin": pixel("The point at which straight track vanishes."),

		"DaytimeImage": imageKey("The image in full light."), "NighttimeImage": imageKey("The image in the dark."),
		"TransparentColor": colourKey("The colour of the images that is not drawn. It is pure blue by default."),
		"Subject":          subjectKey(), "Function": says("A formula that takes the place of the subject.", help.Formula("", "")),
		"Needle.Function": says("A formula that takes the place of the subject and the dial.", help.Formula("rad", "")),
		"Location":        pixel("Where its top left corner is on the panel."), "Layer": amount("", "A higher layer covers a lower one."),
		"Needle.Location": pixel("Where its pivot is on the panel."), "DigitalGauge.Location": pixel("Where its centre is on the panel."),

		"Origin": pixel("Where the pivot is in the needle's image."), "Color": colourKey("The colour that it is drawn in."),
		"Radius": amount(px, "Its radius."), "Needle.Radius": amount(px, "Scales the image, so that its top is this far from the pivot."),
		"InitialAngle": amount(degrees, "The angle at Minimum."), "LastAngle": amount(degrees, "The angle at Maximum."),
		"Minimum": amount("", "The subject's value at the start of the scale."), "Maximum": amount("", "The subject's value at the end of the scale."),
		"NaturalFreq":  amount("rad/s", "How fast the needle follows its subject. It needs a DampingRatio."),
		"DampingRatio": amount("", "Below 1 the needle swings past its place, and above 1 it creeps up to it."),
		"Backstop":     oneOf("Keeps the needle between its two angles.", "true", "false"), "Smoothed": oneOf("Lets a clock's hand move without ticks.", "true", "false"),
		"Interval": amount(px, "The height of each image in the strip."), "Step": amount("", "The subject is rounded down to a multiple of this."),
		"Direction": says("The way in which the image slides.", help.Values("-1 to 1", "x", "y")...), "LinearGauge.Width": amount(px, "The width of the pointer within the image."),
		"Width": amount(px, "Its width."), "Height": amount(px, "Its height."),

		"TopLeft": pixel("The top left corner of the glass."), "BottomRight": pixel("The bottom right corner of the glass."),
		"NumberOfDrops": amount("", "The most drops on the glass at once."), "DropSize": amount(px, "The size of a drop."), "DropLife": amount("s", "How long a drop stays."),
		"WipeSpeed": amount("s", "How long one sweep of the wiper takes."), "HoldTime": amount("s", "How long the wiper waits between sweeps."),
		"RestPosition": oneOf("Where the wiper is while it is off.", "left", "right"), "HoldPosition": oneOf("Where the wiper waits between sweeps.", "left", "right"),
		"DaytimeDrops": imageKey("Images of raindrops in full light.").Repeating(), "NighttimeDrops": imageKey("Images of raindrops in the dark.").Repeating(),
		"DaytimeFlakes": imageKey("Images of snowflakes in full light.").Repeating(), "NighttimeFlakes": imageKey("Images of snowflakes in the dark.").Repeating(),
	}
}

func panel1Help() glossary {
	const px = "pixels"
	needle := func(text string) *help.Topic {
		return says(text, help.Choice("pressure", "", firstSpellings(pressures)...), help.Value("colour", "#RRGGBB", ""))
	}
	return glossary{
		"[Panel]": says("The panel's background."), "[View]": says("The direction in which the driver looks."),
		"[PressureIndicator]": says("A gauge with two needles, for air pressures."), "[SpeedIndicator]": says("A round speedometer."),
		"[DigitalIndicator]": says("A speedometer of three digits."), "[PilotLamp]": says("The lamp that shows that the doors are closed."),
		"[Watch]": says("A clock with three hands."), "[BrakeIndicator]": says("A strip of images, of which the handles choose one."),

		"Background": imageKey("The image behind it."), "Cover": imageKey("The image in front of the needles."),
		"Yaw": amount("tangent", "To the right."), "Pitch": amount("tangent", "Upwards."),
		"Center": pixel("Where its centre is on the panel."), "Corner": pixel("Where its top left corner is on the panel."), "Radius": amount(px, "The length of its needles."),
		"Type": oneOf("How it shows its value.", "0=with a needle", "1=with a ring of lamps"), "Angle": amount("°", "The gap in the dial on each side of six o'clock."),
		"Minimum": amount("", "The value at the start of the dial, in its Unit."), "Maximum": amount("", "The value at the end of the dial, in its Unit."),
		"SpeedIndicator.Maximum": amount("km/h", "The speed at the end of the dial."),
		"LowerNeedle":            needle("What the needle behind shows."), "UpperNeedle": needle("What the needle in front shows."), "Needle": colourKey("The colour of the needle."),
		"PressureIndicator.Unit": oneOf("The unit of Minimum and Maximum.", "kPa", "kgf/cm2"), "DigitalIndicator.Unit": oneOf("The unit of the speed.", "km/h", "mph", "m/s"),
		"Atc": imageKey("A row of square lamps, one for each ATC signal."), "AtcRadius": amount(px, "How far the ATC lamps are from the centre."),
		"Number": imageKey("The digits from 0 to 9, one under another."), "Size": says("The size of one digit.", help.Values(px, "width", "height")...),
		"TurnOn": imageKey("The lamp while the doors are closed."), "TurnOff": imageKey("The lamp while a door is open."),
		"Image": imageKey("Images side by side, from full power to the emergency brake."), "Width": amount(px, "The width of each of those images."),
	}
}

// xmlHelp describes the root of an XML panel.
func xmlHelp() *help.Topic {
	g := panel2Help()
	command, option := oneOf("What a touch does.", firstSpellings(strings.Fields(commandNames))...), amount("", "The notch or position, for a command that sets one.")
	sound := amount("", "The index of a touch sound among the train's sounds.")
	maps.Copy(g, glossary{
		"[Touch]": says("An area that can be clicked."), "[Include]": says("Adds an object to the cab."), "[Entry]": says("One of several commands or sounds."),
		"[Screen]": says("One page of a touch screen."), "[Group]": says("One page of a touch screen."), "Number": amount("", "The number of this page. Page 0 is shown first."),
		"Position":   says("Where the middle of the area is.", help.Offset("m")...),
		"Size":       says("Its width and height in pixels or, in a 3D cab, half of each side in metres.", help.Values("", "x", "y", "z")...),
		"JumpScreen": amount("", "The page that a touch brings up."), "Cursor": imageKey("The pointer over the area."),
		"Command": command, "Name": command, "CommandOption": option, "Option": option, "SoundIndex": sound, "Index": sound,
		"FileName": says("The object that is added.", help.File("object", "", help.Object, help.Beside)),
	})
	element := func(name string, keys []string, inner ...*help.Topic) *help.Topic {
		t := describe([]sectionKind{{name: name, keys: keys}}, g)[0]
		t.Keys = append(t.Keys, inner...)
		return t
	}
	holder := func(name, text string, inner ...*help.Topic) *help.Topic {
		return &help.Topic{Name: name, Text: text, Keys: inner}
	}
	touch := func(place string) *help.Topic {
		return element("Touch", touchKeys(place),
			holder("CommandEntries", "Several commands for one touch.", element("Entry", []string{"Name", "Option"})),
			holder("SoundEntries", "Several sounds for one touch.", element("Entry", []string{"Index"})))
	}
	flat := slices.Clip(append(describe(panel2Kinds(), g), touch("Location")))
	solid := []*help.Topic{element("Include", []string{"FileName"}), touch("Position")}
	page := []string{"Number", "Layer"}
	return holder("openBVE", "The root of the file.",
		holder("Panel", "A flat panel.", append(flat, element("Screen", page, flat...))...),
		holder("PanelAnimated", "A 3D cab.", append(solid, element("Group", page, solid...))...))
}

// touchKeys lists the keys of a touch area, given the one that places it.
func touchKeys(place string) []string {
	return []string{place, "Size", "JumpScreen", "SoundIndex", "Command", "CommandOption", "Cursor", "Layer"}
}
