// Style finds statements that are packed sideways, so that the code stays at one thing a line.
//
//	go run ./cmd/internal/dev/style [FOLDER...]
//
// It reports three forms: the header of an if or a switch that does more than declare names, several
// assignments in one statement, and several statements on one line. A swap, and the clauses of a for, may
// assign several values at once.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	folders := os.Args[1:]
	if len(folders) == 0 {
		folders = []string{"."}
	}
	failed := false
	for _, folder := range folders {
		findings, err := checkFolder(folder)
		if err != nil {
			findings = append(findings, err.Error())
		}
		for _, finding := range findings {
			fmt.Fprintln(os.Stderr, finding)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

func checkFolder(folder string) (findings []string, err error) {
	err = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == "node_modules" || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if filepath.Ext(name) != ".go" {
			return nil
		}
		found, err := checkFile(name, nil)
		findings = append(findings, found...)
		return err
	})
	return findings, err
}

// checker gathers the findings of one file.
type checker struct {
	files    *token.FileSet
	findings []string
}

// checkFile checks the source, or the named file if the source is nil.
func checkFile(name string, source any) ([]string, error) {
	c := checker{files: token.NewFileSet()}
	file, err := parser.ParseFile(c.files, name, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		switch node := node.(type) {
		case *ast.IfStmt:
			c.header(node.Init)
		case *ast.SwitchStmt:
			c.header(node.Init)
		case *ast.TypeSwitchStmt:
			c.header(node.Init)
		case *ast.BlockStmt:
			c.statements(node.List)
		case *ast.CaseClause:
			c.statements(node.Body)
		case *ast.CommClause:
			c.statements(node.Body)
		}
	}
	return c.findings, nil
}

func (c *checker) report(node ast.Node, message string) {
	c.findings = append(c.findings, fmt.Sprintf("%s: %s", c.files.Position(node.Pos()), message))
}

func (c *checker) header(init ast.Stmt) {
	if init == nil {
		return
	}
	assignment, ok := init.(*ast.AssignStmt)
	if !ok || assignment.Tok != token.DEFINE {
		c.report(init, "this header hides a write or a call; put it on the line before")
		return
	}
	c.assignment(assignment)
}

func (c *checker) statements(list []ast.Stmt) {
	for i, statement := range list {
		if i > 0 && c.files.Position(list[i-1].End()).Line == c.files.Position(statement.Pos()).Line {
			c.report(statement, "several statements share this line")
		}
		if assignment, ok := statement.(*ast.AssignStmt); ok {
			c.assignment(assignment)
		}
	}
}

func (c *checker) assignment(a *ast.AssignStmt) {
	if len(a.Rhs) > 1 && !isSwap(a) {
		c.report(a, "several assignments share this line")
	}
}

// isSwap reports whether a value reads what an earlier part of the assignment writes, so that the parts must happen at once.
func isSwap(a *ast.AssignStmt) bool {
	var written []string
	for i, value := range a.Rhs {
		for node := range ast.Preorder(value) {
			if read, ok := node.(ast.Expr); ok && slices.Contains(written, types.ExprString(read)) {
				return true
			}
		}
		written = append(written, types.ExprString(a.Lhs[i]))
	}
	return false
}
