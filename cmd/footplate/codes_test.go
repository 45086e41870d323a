package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// codesIn returns the diagnostic codes that a file spells out: the constants of a type named
// Code, and text given in the place of the code to a reporter's methods.
func codesIn(file *ast.File) (codes []string) {
	add := func(e ast.Expr) {
		if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			code, _ := strconv.Unquote(literal.Value)
			codes = append(codes, code)
		}
	}
	lastName := func(e ast.Expr) string {
		if selector, ok := e.(*ast.SelectorExpr); ok {
			e = selector.Sel
		}
		if name, ok := e.(*ast.Ident); ok {
			return name.Name
		}
		return ""
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.ValueSpec:
			for i := 0; i < len(n.Values) && lastName(n.Type) == "Code"; i++ {
				add(n.Values[i])
			}
		case *ast.CallExpr:
			if name := lastName(n.Fun); name == "Code" && len(n.Args) == 1 {
				add(n.Args[0])
			} else if slices.Contains([]string{"Errorf", "Warnf", "Notef"}, name) && len(n.Args) > 2 {
				if _, formatFirst := n.Args[0].(*ast.BasicLit); !formatFirst {
					add(n.Args[1])
				}
			}
		}
		return true
	})
	return codes
}

func TestManualListsEveryDiagnosticCodeAndNoOther(t *testing.T) {
	manual, err := os.ReadFile("../../docs/diagnostics.md")
	if err != nil {
		t.Fatal(err)
	}
	listed, used := map[string]bool{}, map[string]bool{}
	for _, cell := range regexp.MustCompile(`(?m)^\|[^|]*`).FindAllString(string(manual), -1) {
		for _, code := range regexp.MustCompile("`[^`]+`").FindAllString(cell, -1) {
			listed[strings.Trim(code, "`")] = true
		}
	}
	for name, text := range sourceFiles(t) {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for _, code := range codesIn(file) {
			if used[code] = true; !listed[code] {
				t.Errorf("%s has the code %q, which docs/diagnostics.md lacks", name, code)
			}
		}
	}
	for code := range listed {
		if !used[code] {
			t.Errorf("docs/diagnostics.md lists %q, which no source file has", code)
		}
	}
}
