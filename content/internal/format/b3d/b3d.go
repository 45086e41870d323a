// Package b3d reads openBVE's own object format, in its two spellings: B3D and CSV.
package b3d

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/content/scan"
)

// The codes that are particular to this format.
const (
	NoMeshBuilder diag.Code = "no-mesh-builder"
	OtherDialect  diag.Code = "other-dialect"
	DuplicateFace diag.Code = "duplicate-face"
	NoCoordinates diag.Code = "no-coordinates"
	NoEffect      diag.Code = "no-effect"
	SecondColumn  diag.Code = "second-column"
)

// Dialect is a spelling of the format.
type Dialect uint8

// The dialects. A command that both spell alike belongs to either.
const (
	either Dialect = iota
	B3D
	CSV
)

// maxUnknown is how many unknown commands show that a file is no object at all.
const maxUnknown = 1000

type parser struct {
	source  mesh.Source
	file    string
	dialect Dialect // of the file's name
	spoken  Dialect // of the latest mesh builder; either, before the first
	refused bool
	unknown int

	line     line
	command  *command
	name     cell // the command as written
	args     []cell
	deferred []line // commands from further columns of a spreadsheet

	draft    mesh.Draft
	section  section
	normals  []mgl32.Vec3 // of the section's points
	edits    []edit
	lastKey  picture.ColourKey
	twoSided map[uint64]struct{}
}

// section is the state of the current mesh builder.
type section struct {
	point, polygon, edit        int // where it starts
	finish                      mesh.Finish
	day, night                  reference
	key                         picture.ColourKey
	mapped                      bool      // some texture coordinates are given
	early, needsDay, needsNight reference // commands that come too soon, or that need a texture
	lostPoints                  bool      // a command that makes points was ignored, which is why later ones miss them
}

type reference struct {
	name string
	at   diag.Pos
}

// Parse reads an object. It returns nil for one that is past a limit or is no object.
func Parse(source mesh.Source, text string, dialect Dialect) *mesh.Mesh {
	p := &parser{source: source, file: source.Name(), dialect: dialect, args: make([]cell, 0, 16)}
	p.reserve(text)
	comments := commentFilter{}
	for number, whole := range scan.Lines(text) {
		p.read(line{number, whole, comments.strip(whole, number), 0})
		if p.refused {
			return nil
		}
	}
	if comments.openedAt > 0 {
		source.Warnf(diag.Pos{File: p.file, Line: comments.openedAt}, diag.BadSyntax, "this /* comment is never closed, so the rest of the file is ignored; add */")
	}
	for i := 0; i < len(p.deferred); i++ {
		p.read(p.deferred[i])
		if p.refused {
			return nil
		}
	}
	p.endSection()
	applyEdits(&p.draft, p.edits)
	return p.draft.Mesh(source)
}

// reserve sizes the draft for a typical file, in which about a third of the lines are vertices.
func (p *parser) reserve(text string) {
	const most = 1 << 14
	points := min(strings.Count(text, "\n")/3+1, most)
	p.draft.Points = make([]mesh.Point, 0, points)
	p.draft.Corners = make([]mesh.Corner, 0, points)
	p.draft.Polygons = make([]mesh.Polygon, 0, points/4+1)
}

func (p *parser) startSection() {
	p.endSection()
	p.section = section{point: len(p.draft.Points), polygon: len(p.draft.Polygons), edit: len(p.edits)}
	p.normals = p.normals[:0]
	p.twoSided = nil
}

// endSection settles the section's material, or forgets its points if it has no faces.
func (p *parser) endSection() {
	s, d := &p.section, &p.draft
	if s.day.name != "" {
		s.finish.Day = p.source.Texture(s.day.name, s.key, s.day.at)
	}
	if s.night.name != "" {
		s.finish.Night = p.source.Texture(s.night.name, s.key, s.night.at)
	}
	if len(d.Polygons) > s.polygon {
		if s.finish.Day != nil && !s.mapped {
			p.source.Notef(s.day.at, NoCoordinates, "this mesh builder gives no texture coordinates, so its faces show one pixel of the texture; add them for each vertex")
		}
		p.reportIdle()
		d.Finishes = append(d.Finishes, s.finish)
		return
	}
	d.Points = d.Points[:s.point]
	for i := s.edit; i < len(p.edits); i++ {
		p.edits[i].to.point = s.point
	}
}

// reportIdle reports the commands of a section with faces that do nothing to them.
func (p *parser) reportIdle() {
	s := &p.section
	if s.early.name != "" {
		p.source.Warnf(s.early.at, NoEffect, "%s does nothing, since it changes only what is above it in its mesh builder; move it below the faces", s.early.name)
	}
	if s.needsDay.name != "" && s.day.name == "" {
		p.source.Warnf(s.needsDay.at, NoEffect, "%s does nothing, since its mesh builder has no texture; load one, or remove this", s.needsDay.name)
	}
	if s.finish.Crossfade && s.night.name == "" {
		p.source.Warnf(s.needsNight.at, NoEffect, "%s has nothing to fade to, since its mesh builder has no night texture; load one, or remove this", s.needsNight.name)
	}
}

// current returns the command that is being read, and its place.
func (p *parser) current() reference { return reference{p.name.text, p.here()} }

// fits reports whether the object has room for more, and refuses it if not.
func (p *parser) fits(points, corners int) bool {
	p.refused = !p.draft.Fits(points, corners, p.source, p.here)
	return !p.refused
}
