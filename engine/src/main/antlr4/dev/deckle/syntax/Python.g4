// The Python that a cell may hold.
//
// Two tokens decide every choice, so parsing is linear. To keep it so, a target is read as an expression and checked
// afterwards. The actions build the tree as the tokens pass, and no parse tree is kept: a long literal costs no more
// than its nodes. Scanner makes the tokens, since indentation and f-strings are not regular; it takes its keywords and
// operators from the literals here.
grammar Python;

options { superClass = ParserBase; }

tokens { NAME, NUMBER, NUMBERS, STRING, NEWLINE, INDENT, DEDENT, MAGIC, FSTRING_START, FSTRING_END, CONVERSION }

@parser::header {
import static dev.deckle.syntax.Expr.*;
import static dev.deckle.syntax.Stmt.*;
}

program returns [List<Stmt> body = new ArrayList<>()]
    : statement[$body]* EOF
    ;

// Statements

statement[List<Stmt> body]
    : c=compound { $body.add($c.s); }
    | line[$body]
    ;

line[List<Stmt> body]
    : a=simple { $body.add($a.s); } (';' b=simple { $body.add($b.s); })* ';'? NEWLINE
    | MAGIC { $body.add(new Skipped(span($start))); } NEWLINE
    ;

block returns [List<Stmt> body = new ArrayList<>()]
    : ':' (line[$body] | NEWLINE INDENT statement[$body]+ DEDENT)
    ;

simple returns [Stmt s]
    : a=assignment                                         { $s = $a.s; }
    | i=importing                                          { $s = $i.s; }
    | 'pass'                                               { $s = new Pass(span($start)); }
    | 'break'                                              { $s = new Break(span($start)); }
    | 'continue'                                           { $s = new Continue(span($start)); }
    | 'return' v=expressions?                              { $s = new Return(span($start), $ctx.v == null ? null : $v.e); }
    | 'del' t=targets                                      { $s = new Delete(span($start), scopes.deleted($t.e)); }
    | 'raise' (x=expression ('from' y=expression)?)?       { $s = new Raise(span($start), optional($ctx.x), optional($ctx.y)); }
    | 'assert' x=expression (',' y=expression)?            { $s = new Assert(span($start), $x.e, optional($ctx.y)); }
    | k=('global' | 'nonlocal') declared[$k] (',' declared[$k])*  { $s = new Pass(span($start)); }
    ;

declared[Token keyword]
    : n=name { scopes.declare($n.e, $keyword.getText().equals("global")); }
    ;

assignment returns [Stmt s] locals [List<Expr> sides = new ArrayList<>()]
    : a=expressions { $sides.add($a.e); }
      ( ('=' b=expressions { $sides.add($b.e); })*         { $s = assignment(span($start), $sides); }
      | ':' expression ('=' v=expressions)?                { $s = annotated(span($start), $a.e, $ctx.v == null ? null : $v.e); }
      | op=('+=' | '-=' | '*=' | '@=' | '/=' | '//=' | '%=' | '**=' | '<<=' | '>>=' | '&=' | '|=' | '^=') v=expressions
                                                           { $s = augmented(span($start), $a.e, $op, $v.e); }
      )
    ;

importing returns [Stmt s] locals [List<Alias> aliases = new ArrayList<>()]
    : 'import' alias[$aliases] (',' alias[$aliases])*      { $s = new Import(span($start), null, $aliases); }
    | 'from' m=dotted 'import'
      ( '*'
      | alias[$aliases] (',' alias[$aliases])*
      | '(' alias[$aliases] (',' alias[$aliases])* ','? ')'
      )                                                    { $s = new Import(span($start), $m.path.toString(), $aliases); }
    ;

alias[List<Alias> aliases]
    : d=dotted ('as' n=name)? { $aliases.add(imported(span($start), $d.path.toString(), $ctx.n == null ? null : $n.e)); }
    ;

dotted returns [StringBuilder path = new StringBuilder()]
    : a=NAME { $path.append($a.text); } ('.' b=NAME { $path.append('.').append($b.text); })*
    ;

compound returns [Stmt s] locals [List<Branch> branches = new ArrayList<>(), List<Manager> managers = new ArrayList<>()]
    : 'if' branch[$branches] ('elif' branch[$branches])* o=otherwise  { $s = new If(span($start), $branches, $o.body); }
    | 'while' c=named b=block o=otherwise                  { $s = new While(span($start), $c.e, $b.body, $o.body); }
    | 'for' t=targets 'in' v=expressions b=block o=otherwise
                                                           { $s = new For(span($start), scopes.bound($t.e), $v.e, $b.body, $o.body); }
    | 'with' manager[$managers] (',' manager[$managers])* b=block     { $s = new With(span($start), $managers, $b.body); }
    | a=attempt                                            { $s = $a.s; }
    | d=definition                                         { $s = $d.s; }
    ;

branch[List<Branch> branches]
    : c=named b=block { $branches.add(new Branch($c.e, $b.body)); }
    ;

otherwise returns [List<Stmt> body = List.of()]
    : ('else' b=block { $body = $b.body; })?
    ;

manager[List<Manager> managers]
    : v=expression ('as' t=target)? { addManagers($managers, $ctx.t == null ? $v.e : new Manager(span($start), $v.e, $t.e)); }
    ;

attempt returns [Stmt s] locals [List<Handler> handlers = new ArrayList<>()]
    : 'try' b=block (handler[$handlers]+ o=otherwise ('finally' f=block)? | 'finally' f=block)
      { $s = new Try(span($start), $b.body, $handlers, $ctx.o == null ? List.of() : $o.body, $ctx.f == null ? List.of() : $f.body); }
    ;

handler[List<Handler> handlers]
    : 'except' (t=expression ('as' n=name)?)? b=block
      { $handlers.add(new Handler(span($start), optional($ctx.t), $ctx.n == null ? null : scopes.bound($n.e), $b.body)); }
    ;

definition returns [Stmt s] locals [List<Expr> decorators = new ArrayList<>()]
    : ('@' d=named NEWLINE { $decorators.add($d.e); })*
      'def' n=name '(' p=parameters ')' ('->' expression)? { scopes.open($p.list); } b=block
      { Function function = scopes.close($n.e.span(), $n.e.id(), $p.list, $b.body);
        $s = new Define($n.e.span(), scopes.bound($n.e), $decorators, function); }
    ;

parameters returns [ParameterList list = new ParameterList()]
    : (parameter[$list] (',' parameter[$list])* ','?)?
    ;

parameter[ParameterList list]
    : stars=('*' | '**')? n=name (':' expression)? ('=' d=expression)? { $list.add($stars.text, $n.e, optional($ctx.d)); }
    | mark=('*' | '/')                                     { $list.mark($mark.text, span($start)); }
    ;

lambdaParameters returns [ParameterList list = new ParameterList()]
    : (lambdaParameter[$list] (',' lambdaParameter[$list])* ','?)?
    ;

lambdaParameter[ParameterList list]
    : stars=('*' | '**')? n=name ('=' d=expression)?       { $list.add($stars.text, $n.e, optional($ctx.d)); }
    | mark=('*' | '/')                                     { $list.mark($mark.text, span($start)); }
    ;

// Expressions, from the loosest to the tightest

expressions returns [Expr e] locals [Items items = new Items()]
    : a=item { $items.add($a.e); } (',' b=item { $items.add($b.e); })* trailing=','?
      { $e = $items.tupleOrOnly(span($start), $trailing != null); }
    ;

item returns [Expr e]
    : '*' v=arithmetic                                     { $e = new Starred(span($start), $v.e); }
    | x=expression                                         { $e = $x.e; }
    ;

targets returns [Expr e] locals [Items items = new Items()]
    : a=target { $items.add($a.e); } (',' b=target { $items.add($b.e); })* trailing=','?
      { $e = $items.tupleOrOnly(span($start), $trailing != null); }
    ;

target returns [Expr e]
    : star='*'? v=primary                                  { $e = $star == null ? $v.e : new Starred(span($start), $v.e); }
    ;

named returns [Expr e]
    : a=expression { $e = $a.e; } (':=' v=expression { $e = walrus(span($start), $a.e, $v.e); })?
    ;

expression returns [Expr e]
    : a=disjunction { $e = $a.e; }
      ('if' c=disjunction 'else' b=expression              { $e = new Conditional(span($start), $c.e, $a.e, $b.e); })?
    | 'lambda' p=lambdaParameters ':' { scopes.open($p.list); } b=expression
      { $e = scopes.close(span($start), "<lambda>", $p.list, List.of(new Return($b.e.span(), $b.e))); }
    ;

disjunction returns [Expr e]
    : a=conjunction { $e = $a.e; } ('or' b=conjunction     { $e = new Logical(span($start), false, $e, $b.e); })*
    ;

conjunction returns [Expr e]
    : a=comparison { $e = $a.e; } ('and' b=comparison      { $e = new Logical(span($start), true, $e, $b.e); })*
    ;

comparison returns [Expr e] locals [List<Link> links]
    : 'not' v=comparison                                   { $e = new Unary(span($start), Prefix.NOT, $v.e); }
    | a=arithmetic { $e = $a.e; }
      ({ $links = new ArrayList<>(); } link[$links]+       { $e = new Comparison(span($start), $a.e, $links); })?
    ;

link[List<Link> links] locals [Operator operator]
    : ( op=('==' | '!=' | '<' | '<=' | '>' | '>=' | 'in')  { $operator = Operator.of($op.text); }
      | 'not' 'in'                                         { $operator = Operator.NOT_IN; }
      | 'is' negated='not'?                                { $operator = $negated == null ? Operator.IS : Operator.IS_NOT; }
      ) v=arithmetic                                       { $links.add(new Link($operator, $v.e)); }
    ;

arithmetic returns [Expr e]
    : <assoc=right> a=arithmetic op='**' b=arithmetic      { $e = binary(span($start), $a.e, $op, $b.e); }
    | op=('-' | '+' | '~') b=arithmetic                    { $e = unary(span($start), $op, $b.e); }
    | a=arithmetic op=('*' | '@' | '/' | '//' | '%') b=arithmetic  { $e = binary(span($start), $a.e, $op, $b.e); }
    | a=arithmetic op=('+' | '-') b=arithmetic             { $e = binary(span($start), $a.e, $op, $b.e); }
    | a=arithmetic op=('<<' | '>>') b=arithmetic           { $e = binary(span($start), $a.e, $op, $b.e); }
    | a=arithmetic op='&' b=arithmetic                     { $e = binary(span($start), $a.e, $op, $b.e); }
    | a=arithmetic op='^' b=arithmetic                     { $e = binary(span($start), $a.e, $op, $b.e); }
    | a=arithmetic op='|' b=arithmetic                     { $e = binary(span($start), $a.e, $op, $b.e); }
    | p=primary                                            { $e = $p.e; }
    ;

primary returns [Expr e]
    : a=atom { $e = $a.e; }
      ( '.' n=NAME                                         { $e = new Attribute(span($start), $e, $n.text); }
      | '(' c=contents ')'                                 { $e = new Call(span($start), $e, $c.items.arguments()); }
      | '[' k=subscripts ']'                               { $e = new Subscript(span($start), $e, $k.e); }
      )*
    ;

subscripts returns [Expr e] locals [Items items = new Items()]
    : a=subscript { $items.add($a.e); } (',' b=subscript { $items.add($b.e); })* trailing=','?
      { $e = $items.tupleOrOnly(span($start), $trailing != null || $a.e instanceof Starred); }
    ;

subscript returns [Expr e]
    : '*' v=arithmetic                                     { $e = new Starred(span($start), $v.e); }
    | a=named { $e = $a.e; } (r=slice[$start, $a.e] { $e = $r.e; })?
    | r=slice[$start, null]                                { $e = $r.e; }
    ;

slice[Token first, Expr lower] returns [Expr e]
    : ':' upper=expression? (':' step=expression?)?        { $e = new Slice(span($first), $lower, optional($ctx.upper), optional($ctx.step)); }
    ;

atom returns [Expr e] locals [List<Expr> parts]
    : NAME                                                 { $e = new Name(span($start), $start.getText()); }
    | NUMBER                                               { $e = literal($start); }
    | NUMBERS                                              { $e = numbers($start); }
    | { $parts = new ArrayList<>(); } string[$parts]+      { $e = joined(span($start), $parts); }
    | 'True'                                               { $e = new Literal(span($start), true); }
    | 'False'                                              { $e = new Literal(span($start), false); }
    | 'None'                                               { $e = new Literal(span($start), Singleton.NONE); }
    | '...'                                                { $e = new Literal(span($start), Singleton.ELLIPSIS); }
    | '(' c=contents ')'                                   { $e = $c.items.inParentheses(span($start)); }
    | '[' c=contents ']'                                   { $e = $c.items.inBrackets(span($start)); }
    | '{' c=contents '}'                                   { $e = $c.items.inBraces(span($start)); }
    ;

name returns [Name e]
    : NAME                                                 { $e = new Name(span($start), $start.getText()); }
    ;

// What stands between any pair of brackets. Items checks that each element suits the pair.
contents returns [Items items = new Items()]
    : ( a=element { $items.add($a.e); }
        ( clause[$items]+
        | (',' b=element { $items.add($b.e); })* (',' { $items.endWithComma(); })?
        )
      )?
    ;

element returns [Expr e]
    : '*' v=expression                                     { $e = new Starred(span($start), $v.e); }
    | '**' v=expression                                    { $e = new Spread(span($start), $v.e); }
    | a=named { $e = $a.e; }
      ( ':' v=expression                                   { $e = new KeyValue(span($start), $a.e, $v.e); }
      | '=' v=expression                                   { $e = keyword(span($start), $a.e, $v.e); }
      | 'as' t=target                                      { $e = new Manager(span($start), $a.e, $t.e); }
      )?
    ;

clause[Items items] locals [List<Expr> conditions = new ArrayList<>()]
    : 'for' t=targets 'in' v=disjunction ('if' c=disjunction { $conditions.add($c.e); })*
      { $items.add(new Clause($t.e, Targets.check($t.e, "assign to"), $v.e, $conditions)); }
    ;

string[List<Expr> parts]
    : STRING                                               { $parts.add(literal($start)); }
    | FSTRING_START piece[$parts]* FSTRING_END             { $parts.add(new Literal(span($start), "")); }
    ;

piece[List<Expr> parts] locals [List<Expr> spec = new ArrayList<>()]
    : STRING                                               { $parts.add(literal($start)); }
    | '{' v=expressions (echo='=' { $parts.add(echoed($start)); })? how=CONVERSION? (colon=':' piece[$spec]*)? '}'
      { $parts.add(field(span($start), $v.e, $how.text, $echo != null && $colon == null, $spec)); }
    ;
