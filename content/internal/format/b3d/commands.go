package b3d

import (
	"iter"
	"strings"
	"sync"

	"footplate/content/diag"
	"footplate/content/help"
)

// command is one instruction of the format.
type command struct {
	b3d, csv   string
	text       string // for editors
	args       []help.Arg
	repeats    bool // any number of arguments may follow those
	run        func(*parser)
	starts     bool // it starts a mesh builder, whatever follows it
	addsPoints bool
	takesWord  bool // its first argument is never left out, so a comma may follow its B3D name
	takesText  bool // its first argument may be spelt like a command
}

// arguments returns the most that the command takes.
func (c *command) arguments() int {
	if c.repeats {
		return maxArguments
	}
	return len(c.args)
}

func (c *command) name(d Dialect) string {
	if d == B3D {
		return c.b3d
	}
	return c.csv
}

var commands = []command{
	{b3d: "MeshBuilder", csv: "CreateMeshBuilder", run: (*parser).startSection, starts: true,
		text: "Starts a new mesh builder: vertices and faces that share one material."},
	{b3d: "Vertex", csv: "AddVertex", args: vertexArgs, run: (*parser).vertex, addsPoints: true,
		text: "Adds a vertex. Without a normal, that of each face is used."},
	{b3d: "Face", csv: "AddFace", args: faceArgs, repeats: true, run: func(p *parser) { p.face(false) },
		text: "Adds a face that is seen from one side."},
	{b3d: "Face2", csv: "AddFace2", args: faceArgs, repeats: true, run: func(p *parser) { p.face(true) },
		text: "Adds a face that is seen from both sides."},
	{b3d: "Cube", csv: "Cube", args: cubeArgs, run: (*parser).cube, addsPoints: true,
		text: "Adds a box round the origin, with 8 vertices and 6 faces."},
	{b3d: "Cylinder", csv: "Cylinder", args: cylinderArgs, run: (*parser).cylinder, addsPoints: true,
		text: "Adds an upright cylinder or cone round the origin."},
	{b3d: "Coordinates", csv: "SetTextureCoordinates", args: coordinateArgs, run: (*parser).coordinates,
		text: "Says which point of the texture lies on a vertex."},

	{b3d: "Translate", csv: "Translate", args: help.Offset("m"), run: inSection(translation), text: "Moves" + aboveInBuilder},
	{b3d: "TranslateAll", csv: "TranslateAll", args: help.Offset("m"), run: inObject(translation), text: "Moves" + aboveInFile},
	{b3d: "Scale", csv: "Scale", args: scaleArgs, run: inSection(scaling), text: "Stretches" + aboveInBuilder},
	{b3d: "ScaleAll", csv: "ScaleAll", args: scaleArgs, run: inObject(scaling), text: "Stretches" + aboveInFile},
	{b3d: "Rotate", csv: "Rotate", args: rotationArgs, run: inSection(rotation), text: "Turns" + aboveInBuilder},
	{b3d: "RotateAll", csv: "RotateAll", args: rotationArgs, run: inObject(rotation), text: "Turns" + aboveInFile},
	{b3d: "Shear", csv: "Shear", args: shearArgs, run: inSection(shearing), text: "Slants" + aboveInBuilder},
	{b3d: "ShearAll", csv: "ShearAll", args: shearArgs, run: inObject(shearing), text: "Slants" + aboveInFile},
	{b3d: "Mirror", csv: "Mirror", args: mirrorArgs, run: inSection(mirroring), text: "Mirrors" + aboveInBuilder},
	{b3d: "MirrorAll", csv: "MirrorAll", args: mirrorArgs, run: inObject(mirroring), text: "Mirrors" + aboveInFile},
	{b3d: "Color", csv: "SetColor", args: colourArgs, run: inSection(colouring), text: "Colours" + aboveInBuilder},
	{b3d: "ColorAll", csv: "SetColorAll", args: colourArgs, run: inObject(colouring), text: "Colours" + aboveInFile},
	{b3d: "EmissiveColor", csv: "SetEmissiveColor", args: help.Colour(), run: inSection(emission),
		text: "Gives a light of its own to" + aboveInBuilder},
	{b3d: "EmissiveColorAll", csv: "SetEmissiveColorAll", args: help.Colour(), run: inObject(emission),
		text: "Gives a light of its own to" + aboveInFile},

	{b3d: "Load", csv: "LoadTexture", args: textureArgs, run: (*parser).texture, takesWord: true, takesText: true,
		text: "Gives this mesh builder's faces a texture."},
	{b3d: "Transparent", csv: "SetDecalTransparentColor", args: help.Colour(), run: (*parser).key,
		text: "Makes one colour of this mesh builder's textures transparent."},
	{b3d: "BlendMode", csv: "SetBlendMode", args: blendArgs, run: (*parser).blendMode, text: blendDescription},
	{b3d: "BlendingMode", csv: "SetBlendingMode", args: blendArgs, run: (*parser).blendMode, text: blendDescription},
	{b3d: "WrapMode", csv: "SetWrapMode", args: wrapArgs, run: (*parser).wrapMode, takesWord: true,
		text: "Says whether the texture repeats beyond its edges."},
	{b3d: "Crossfading", csv: "EnableCrossfading", args: flagArgs, run: (*parser).crossfading, takesWord: true,
		text: "Fades from the day texture to the night texture as the light changes."},
	{b3d: "Texture", csv: "GenerateNormals", run: func(*parser) {}, text: "Does nothing. Only BVE needed it."},
	{b3d: "DisableShadowCasting", csv: "DisableShadowCasting", args: flagArgs, run: (*parser).noShadow, takesWord: true,
		text: "Keeps these faces from casting a shadow in the full look."},

	{b3d: "LightMap", csv: "LoadLightMap", repeats: true, run: (*parser).unsupported, text: unsupportedText},
	{b3d: "Text", csv: "SetText", repeats: true, run: (*parser).unsupported, takesText: true, text: unsupportedText},
	{b3d: "TextColor", csv: "SetTextColor", repeats: true, run: (*parser).unsupported, text: unsupportedText},
	{b3d: "TextPadding", csv: "SetTextPadding", repeats: true, run: (*parser).unsupported, text: unsupportedText},
	{b3d: "BackgroundColor", csv: "SetBackgroundColor", repeats: true, run: (*parser).unsupported, text: unsupportedText},
	{b3d: "Font", csv: "SetFont", repeats: true, run: (*parser).unsupported, text: unsupportedText},
}

type spelling struct {
	command *command
	dialect Dialect
}

// spellings holds every name in lower case.
var spellings = sync.OnceValue(func() map[string]spelling {
	all := map[string]spelling{}
	for i := range commands {
		c := &commands[i]
		all[strings.ToLower(c.b3d)], all[strings.ToLower(c.csv)] = spelling{c, B3D}, spelling{c, CSV}
		if c.b3d == c.csv {
			all[strings.ToLower(c.csv)] = spelling{c, either}
		}
	}
	return all
})

// lookUp returns the command that a word names, or nil, and whose word it is.
func lookUp(word string) (*command, Dialect) {
	var lower [len("SetDecalTransparentColor")]byte
	if len(word) > len(lower) {
		return nil, either
	}
	for i := range len(word) {
		lower[i] = word[i] | 0x20 // digits have this bit already
	}
	s := spellings()[string(lower[:len(word)])]
	return s.command, s.dialect
}

func names(d Dialect) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := range commands {
			if !yield(commands[i].name(d)) {
				return
			}
		}
	}
}

func (p *parser) unsupported() {
	p.source.Warnf(p.here(), diag.Unsupported, "%s is not supported, and is ignored; paint its effect into the texture", p.command.name(p.dialect))
}
