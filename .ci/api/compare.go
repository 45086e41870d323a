package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/exp/apidiff"
)

// compare returns apidiff's findings on two sets of outlines. others supplies the packages from
// outside the module.
func compare(old, now []outline, others types.Importer) (broken, added []string, err error) {
	before, err := check(old, others)
	if err != nil {
		return nil, nil, err
	}
	after, err := check(now, others)
	if err != nil {
		return nil, nil, err
	}
	for _, o := range old {
		for _, change := range apidiff.Changes(before.own[o.path], after.own[o.path]).Changes {
			if line := "  " + o.path + ": " + change.Message; change.Compatible {
				added = append(added, line)
			} else {
				broken = append(broken, line)
			}
		}
	}
	slices.Sort(broken)
	slices.Sort(added)
	return broken, added, nil
}

// A release is a set of outlines that import each other.
type release struct {
	own    map[string]*types.Package
	others types.Importer
}

func (r release) Import(path string) (*types.Package, error) {
	if p := r.own[path]; p != nil {
		return p, nil
	}
	return r.others.Import(path)
}

func check(outlines []outline, others types.Importer) (release, error) {
	r, files := release{map[string]*types.Package{}, others}, token.NewFileSet()
	config := types.Config{Importer: r, IgnoreFuncBodies: true}
	for _, o := range outlines {
		file, err := parser.ParseFile(files, recordOf(o.path), o.source, 0)
		if err != nil {
			return r, err
		}
		if r.own[o.path], err = config.Check(o.path, files, []*ast.File{file}, nil); err != nil {
			return r, err
		}
	}
	return r, nil
}
