package install

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/install/internal/layout"
	"footplate/cmd/internal/system/pathtext"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/route/routefile"
	"footplate/train"
)

// deepestNesting is how many archives may lie one inside another.
const deepestNesting = 4

// meshCommand is found in the first meshCommandWithin bytes of an object in CSV.
var meshCommand = regexp.MustCompile(`(?i)createmeshbuilder|addvertex`)

const meshCommandWithin = 64 << 10

// An unpackedArchive is the files of an archive, each with its place in the library.
type unpackedArchive struct {
	AddOn
	files []*unpackedFile
	kinds map[*unpackedFile]layout.File
	needs []AddOn // the packages that it says it depends on
	notes []string
}

// place unpacks an archive, and those in it that are no part of a route or train, and gives
// each file that is part of one its target.
func (u *unpacker) place(archive, name string, depth int) (*unpackedArchive, error) {
	files, err := u.unpack(archive)
	if err != nil {
		return nil, err
	}
	p := &unpackedArchive{AddOn: AddOn{Name: name}, files: files, kinds: map[*unpackedFile]layout.File{}}
	if err := u.readNames(p); err != nil {
		return nil, err
	}
	folder := folderName(p.Name)
	kind := p.readPackageXML(u.transaction)
	stored := u.open(workFolder)
	found := make([]layout.File, len(p.files))
	for i, file := range p.files {
		f, _ := stored.Find(path.Base(file.stored))
		found[i] = describe(f, file.name)
		p.kinds[file] = found[i]
	}
	options := layout.Options{Name: folder, Type: kind}
	targets := layout.Place(found, options)
	for i, target := range targets {
		p.files[i].target = target
	}
	if err := u.placeCopies(p, layout.SecondPlaces(found, targets, options)); err != nil {
		return nil, err
	}
	return p, u.placeInner(p, depth)
}

// placeCopies adds a copy of each file that has a second target.
func (u *unpacker) placeCopies(p *unpackedArchive, targets []string) error {
	for i, target := range targets {
		if target == "" {
			continue
		}
		twin := *p.files[i]
		twin.stored, twin.target = twin.stored+".copy", target
		data, err := u.root.Open(p.files[i].stored)
		if err != nil {
			return err
		}
		out, err := u.root.Create(twin.stored)
		if err == nil {
			_, err = io.Copy(io.MultiWriter(u, out), data)
			err = cmp.Or(err, out.Close())
		}
		if err := cmp.Or(err, data.Close()); err != nil {
			return err
		}
		p.files = append(p.files, &twin)
	}
	if len(p.files) > len(targets) {
		p.notes = append(p.notes, lang.Text("Its models may be for openBVE or for BVE 5, so they are installed for both."))
	}
	return nil
}

// describe says what an unpacked file holds. name is its path in the archive.
func describe(f content.File, name string) layout.File {
	d := layout.File{Path: name, BveTs: f.BveTsKind()}
	d.Route = d.BveTs == "scenario" || d.BveTs == "" && routefile.FormatOf(f).Supported()
	d.Table = f.Ext() == ".csv" && !d.Route && !meshCommand.MatchString(f.HeadText(meshCommandWithin))
	d.Cars = strings.EqualFold(path.Base(name), "train.xml") && train.ListsCars(f)
	if d.BveTs == "scenario" {
		const wholeScenario = 64 << 10 // bytes
		d.FoldersUp = layout.FoldersUp(f.HeadText(wholeScenario))
	}
	return d
}

func (u *unpacker) placeInner(p *unpackedArchive, depth int) error {
	outer := p.files
	p.files = nil
	for _, file := range outer {
		name, isArchive := Stem(file.name)
		if !isArchive || file.target != "" && path.Dir(file.target) != "Train" {
			p.files = append(p.files, file)
			continue
		} else if depth == deepestNesting {
			return fmt.Errorf("it has archives inside archives more than %d deep", deepestNesting)
		}
		inner, err := u.place(u.onDisk(file.stored), name, depth+1)
		if err != nil {
			return fmt.Errorf("%s: %w", file.name, err)
		}
		for _, each := range inner.files {
			each.name = path.Join(path.Dir(file.name), folderName(name), each.name)
			p.kinds[each] = inner.kinds[each]
		}
		p.files, p.needs = append(p.files, inner.files...), append(p.needs, inner.needs...)
		p.notes = append(p.notes, inner.notes...)
	}
	return nil
}

// readPackageXML takes what an openBVE package says of itself out of its files, and returns its type.
func (p *unpackedArchive) readPackageXML(w *transaction) (kind string) {
	at := slices.IndexFunc(p.files, func(each *unpackedFile) bool { return strings.EqualFold(each.name, "package.xml") })
	if at < 0 {
		return ""
	}
	label, _ := addon.Options{}.Loader().XML(w.open(p.files[at].stored), diag.Pos{})
	for _, name := range [...]string{"openBVE", "Package"} {
		label = label.Child(name)
		if label == nil {
			return ""
		}
	}
	name := p.Name
	p.AddOn = packageOf(label)
	p.Name = cmp.Or(p.Name, name)
	if needs := label.Child("Dependancies"); needs != nil { // so spelt in the format
		for _, need := range needs.Children {
			p.needs = append(p.needs, packageOf(need))
		}
	}
	p.files = slices.DeleteFunc(p.files, func(each *unpackedFile) bool {
		return slices.Contains([]string{"package.xml", "package.png", "package.rtf", "packageinfo.xml"}, strings.ToLower(each.name))
	})
	return field(label, "PackageType")
}

func packageOf(label *scan.Element) AddOn {
	return AddOn{Name: field(label, "Name"), Version: field(label, "PackageVersion"), Author: field(label, "Author"), GUID: field(label, "GUID")}
}

func field(e *scan.Element, name string) string {
	if child := e.Child(name); child != nil {
		return strings.Join(strings.Fields(child.Text), " ")
	}
	return ""
}

// folderName returns a name as one folder that every system allows.
func folderName(name string) string {
	const longest = 60 // characters
	letters := []rune(pathtext.Name(name))
	return cmp.Or(strings.Trim(string(letters[:min(len(letters), longest)]), ". "), "Add-on")
}
