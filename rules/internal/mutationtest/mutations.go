package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// mutation is one small change to a source file.
type mutation struct {
	id       int
	kind     string
	function string
	node     ast.Node
	// key names the change without its line: "FUNCTION: CODE => CHANGE".
	key string
	// The text before and after the node, with any edits within it, puts the change behind the switch.
	before, after string
	within        []edit
}

var (
	boundary   = map[token.Token]token.Token{token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR}
	negation   = map[token.Token]token.Token{token.LSS: token.GEQ, token.LEQ: token.GTR, token.GTR: token.LEQ, token.GEQ: token.LSS, token.EQL: token.NEQ, token.NEQ: token.EQL}
	logic      = map[token.Token]token.Token{token.LAND: token.LOR, token.LOR: token.LAND}
	arithmetic = map[string]string{"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "min": "max", "max": "min"}
	assignment = map[token.Token]token.Token{token.ADD_ASSIGN: token.SUB_ASSIGN, token.SUB_ASSIGN: token.ADD_ASSIGN, token.INC: token.DEC, token.DEC: token.INC}
)

// finder lists the mutants of a file.
type finder struct {
	*source
	lastID   int
	function string
	keys     map[string]int // how often each has been used
}

// findMutants fills in the mutants of every function, and numbers them from lastID+1.
func (s *source) findMutants(lastID int) {
	f := &finder{source: s, lastID: lastID, keys: map[string]int{}}
	for _, decl := range s.file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil {
			f.function = fn.Name.Name
			if fn.Recv != nil {
				f.function = strings.TrimPrefix(s.code(fn.Recv.List[0].Type), "*") + "." + f.function
			}
			ast.PreorderStack(fn.Body, nil, f.visit)
		}
	}
}

func (f *finder) visit(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case ast.Stmt:
		f.statement(n, stack)
	case ast.Expr:
		if f.info.Types[n].Value != nil {
			f.flags(n)
			return false
		}
		f.condition(n, stack)
		f.operator(n)
	}
	return true
}

// add notes a mutant. In before, ID stands for its number.
func (f *finder) add(kind string, n ast.Node, change, before, after string, within ...edit) {
	key := f.function + ": " + brief(f.code(n)) + " => " + change
	if f.keys[key]++; f.keys[key] > 1 {
		key += fmt.Sprintf(" (%d)", f.keys[key])
	}
	f.lastID++
	f.mutants = append(f.mutants, &mutation{
		id: f.lastID, kind: kind, function: f.function, node: n, key: key,
		before: strings.Replace(before, "(ID", fmt.Sprint("(", f.lastID), 1), after: after, within: within,
	})
}

// brief returns code on one line, without the middle if it is long.
func brief(code string) string {
	const end = 45
	r := []rune(strings.Join(strings.Fields(code), " "))
	if len(r) > 2*end {
		return string(r[:end]) + "…" + string(r[len(r)-end:])
	}
	return string(r)
}

// addTest notes a mutant that puts another test in the place of one.
func (f *finder) addTest(kind string, e ast.Expr, change, mutated string) {
	f.add(kind, e, change, "func() bool { if mutant.On(ID) { return "+mutated+" }; return ", " }()")
}

// condition forces the test of an if or a case each way, and drops each operand of && and ||.
func (f *finder) condition(e ast.Expr, stack []ast.Node) {
	var forced []string
	switch parent := stack[len(stack)-1].(type) {
	case *ast.IfStmt:
		forced = []string{"true", "false"}
	case *ast.CaseClause:
		if s, ok := stack[len(stack)-3].(*ast.SwitchStmt); ok && s.Tag == nil {
			forced = []string{"true", "false"}
		}
	case *ast.BinaryExpr:
		if inner, ok := e.(*ast.BinaryExpr); logic[parent.Op] != 0 && (!ok || inner.Op != parent.Op) {
			forced = []string{fmt.Sprint(parent.Op == token.LAND)}
		}
	}
	for _, value := range forced {
		f.addTest("dropped condition", e, value, value)
	}
}

// operator changes a comparison, && or ||, or the arithmetic of whole numbers.
func (f *finder) operator(e ast.Expr) {
	switch e := e.(type) {
	case *ast.BinaryExpr:
		for _, swap := range []struct {
			kind string
			to   token.Token
		}{{"boundary", boundary[e.Op]}, {"negation", negation[e.Op]}, {"&& and ||", logic[e.Op]}} {
			if swap.to != 0 {
				f.addTest(swap.kind, e, fmt.Sprint(swap.to, " for ", e.Op), fmt.Sprintf("(%s) %s (%s)", f.code(e.X), swap.to, f.code(e.Y)))
			}
		}
		f.addWork(e, e.Op.String(), edit{e.OpPos, e.OpPos + 1, ","})
	case *ast.CallExpr:
		if len(e.Args) == 2 && f.info.Types[e.Fun].IsBuiltin() {
			f.addWork(e, f.code(e.Fun), edit{e.Pos(), e.Lparen + 1, ""}, edit{e.Rparen, e.Rparen + 1, ""})
		}
	}
}

// addWork notes a mutant of arithmetic. The edits turn the expression into a list of its two operands.
func (f *finder) addWork(e ast.Expr, op string, operands ...edit) {
	if to := arithmetic[op]; to != "" && f.isInteger(e) {
		f.add("arithmetic", e, to+" for "+op, fmt.Sprintf("mutant.Work(ID, %q, %q, ", to, op), ")", operands...)
	}
}

func (f *finder) isInteger(e ast.Expr) bool {
	basic, ok := f.info.TypeOf(e).Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// flags drops each flag from a constant such as Routed|Scouting.
func (f *finder) flags(e ast.Expr) {
	var names []string
	rest := ast.Unparen(e)
	for or, ok := rest.(*ast.BinaryExpr); ok && or.Op == token.OR; or, ok = rest.(*ast.BinaryExpr) {
		names, rest = append(names, f.code(or.Y)), or.X
	}
	if names == nil {
		return
	}
	names = append(names, f.code(rest))
	for i, name := range slices.Backward(names) {
		others := slices.Delete(slices.Clone(names), i, i+1)
		f.add("dropped condition", e, "without "+name, "mutant.Pick(ID, "+strings.Join(others, "|")+", ", ")")
	}
}

// statement drops a call or an assignment, turns += and ++ about, and ends a loop where it would go on.
func (f *finder) statement(s ast.Stmt, stack []ast.Node) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		if !strings.HasPrefix(f.code(s), "panic(") {
			f.addStatement("dropped statement", s, "dropped", "")
		}
	case *ast.IncDecStmt:
		f.addStatement("dropped statement", s, "dropped", "")
		f.addStatement("arithmetic", s, fmt.Sprint(assignment[s.Tok], " for ", s.Tok), f.code(s.X)+assignment[s.Tok].String())
	case *ast.AssignStmt:
		if s.Tok != token.DEFINE {
			f.addStatement("dropped statement", s, "dropped", "")
		}
		if to := assignment[s.Tok]; to != 0 && f.isInteger(s.Lhs[0]) {
			f.addStatement("arithmetic", s, fmt.Sprint(to, " for ", s.Tok), f.code(s.Lhs[0])+to.String()+f.code(s.Rhs[0]))
		}
	case *ast.BranchStmt:
		if s.Tok == token.CONTINUE && s.Label == nil && breakEndsRange(stack) {
			f.add("loop", s, "break", "if mutant.On(ID) { break }; ", "")
		}
	}
}

// addStatement notes a mutant that puts another statement in the place of one. It is a call, so that it may stand in the head of an if.
func (f *finder) addStatement(kind string, s ast.Stmt, change, mutated string) {
	f.add(kind, s, change, "func() { if mutant.On(ID) { "+mutated+"; return }; ", " }()")
}

// breakEndsRange reports whether a break at the top of the stack would end a range loop.
func breakEndsRange(stack []ast.Node) bool {
	for _, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.RangeStmt:
			return true
		case *ast.ForStmt, *ast.CaseClause:
			return false
		}
	}
	return false
}
