package io.winnow.generator;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParseProblemException;
import com.github.javaparser.ParseResult;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the twins of all classes and the numbers of all slots, and for each class {@code X} that uses {@code Unroll} writes {@code UnrolledX}, which
 * means the same in straight-line code on scalar variables.
 *
 * <p>TornadoVM cannot inline a helper as large as a network or pass it a local array, unrolls only small loops without
 * branches, and on PTX keeps every private array in memory.
 */
final class Unroller {
    static final String MARK = "Expanded";

    private final TypeDeclaration<?> type;
    private final Constants constants;

    private int expansions;

    private Unroller(TypeDeclaration<?> type, List<Source> others) {
        this.type = type;
        constants = new Constants(type, others);
    }

    /** Takes the source root and the folder to write. */
    public static void main(String[] args) throws IOException {
        List<Source> masters = Source.readAll(Path.of(args[0]));
        List<Source> twins = TwinWriter.twinsOf(masters);
        List<Source> all = Stream.concat(masters.stream(), twins.stream()).toList();
        Stream<Source> unrolled =
                all.stream().filter(source -> needsUnrolling(source, all)).map(source -> unroll(source, all));
        Source.writeAll(
                Path.of(args[1]),
                Stream.of(twins.stream(), unrolled, SlotWriter.slotsOf(all).stream())
                        .flatMap(written -> written)
                        .toList());
    }

    private static boolean needsUnrolling(Source source, List<Source> all) {
        return source.text().contains("Unroll.below(")
                || all.stream().filter(SharedHelpers::areIn).anyMatch(other -> SharedHelpers.areCalled(other, source));
    }

    /** Unrolls one class, which may name the constants of the others. */
    static Source unroll(Source master, List<Source> others) {
        String name = "Unrolled" + master.className();
        CompilationUnit unit = parse(master.text().replaceAll("\\b" + master.className() + "\\b", name));
        others.stream()
                .filter(other -> SharedHelpers.areIn(other) && SharedHelpers.areCalled(other, master))
                .forEach(other -> SharedHelpers.copy(other, unit));
        TypeDeclaration<?> type = unit.getType(0);
        Unroller unroller = new Unroller(type, others);
        List<MethodDeclaration> helpers = type.getMethods().stream()
                .filter(method -> method.isAnnotationPresent(MARK))
                .toList();
        type.getMethods().stream().filter(method -> !helpers.contains(method)).forEach(unroller::rewrite);
        helpers.forEach(Node::remove);
        type.getAnnotationByName("Twins").ifPresent(Node::remove);
        type.addSingleMemberAnnotation("SuppressWarnings", "\"all\"");
        return master.derive(name, unit.toString());
    }

    static CompilationUnit parse(String code) {
        ParseResult<CompilationUnit> result = new JavaParser(new ParserConfiguration()
                        .setLanguageLevel(ParserConfiguration.LanguageLevel.RAW)
                        .setAttributeComments(false))
                .parse(code);
        return result.getResult()
                .filter(_ -> result.isSuccessful())
                .orElseThrow(() -> new ParseProblemException(result.getProblems()));
    }

    private void rewrite(MethodDeclaration method) {
        expandHelpers(method);
        method.findAll(IfStmt.class).forEach(Unroller::dropDeadBranch);
        unrollLoops(method);
        for (MethodCallExpr call : method.findAll(MethodCallExpr.class, Networks::isCall)) {
            call.getParentNode().orElseThrow().replace(new Networks(call, method, constants).expansion());
        }
        method.findAll(VariableDeclarator.class, Unroller::isPrivateArray).forEach(this::replaceWithScalars);
    }

    private void expandHelpers(MethodDeclaration method) {
        for (MethodCallExpr call :
                method.findAll(MethodCallExpr.class, c -> helper(c).isPresent())) {
            call.getParentNode().orElseThrow().replace(body(helper(call).orElseThrow(), call));
        }
        if (method.findFirst(MethodCallExpr.class, c -> helper(c).isPresent()).isPresent()) {
            expandHelpers(method);
        }
    }

    private Optional<MethodDeclaration> helper(MethodCallExpr call) {
        return type.getMethodsByName(call.getNameAsString()).stream()
                .filter(method -> call.getScope().isEmpty() && method.isAnnotationPresent(MARK))
                .findFirst();
    }

    /** A helper's body, with fresh names for its variables. A name or a literal stands in for its parameter. */
    private BlockStmt body(MethodDeclaration helper, MethodCallExpr call) {
        String suffix = "_" + ++expansions;
        MethodDeclaration copy = helper.clone();
        BlockStmt body = copy.getBody().orElseThrow();
        for (VariableDeclarator variable : body.findAll(VariableDeclarator.class)) {
            String name = variable.getNameAsString();
            substitute(body, name, () -> new NameExpr(name + suffix));
            variable.setName(name + suffix);
        }
        copy.getParameters()
                .forEach(p -> substitute(body, p.getNameAsString(), () -> new NameExpr(p.getName() + suffix)));
        int bound = 0;
        for (int p = 0; p < copy.getParameters().size(); p++) {
            String name = copy.getParameter(p).getName() + suffix;
            Expression argument = call.getArgument(p);
            if (argument.isNameExpr() || argument.isLiteralExpr() || isConstant(argument)) {
                substitute(body, name, argument::clone);
            } else {
                body.addStatement(
                        bound++, statement("%s %s = %s;", copy.getParameter(p).getType(), name, argument));
            }
        }
        return body;
    }

    private static boolean isConstant(Expression argument) {
        return argument instanceof FieldAccessExpr field
                && field.getNameAsString().matches("[A-Z_]+");
    }

    private static void dropDeadBranch(IfStmt branch) {
        if (branch.getCondition() instanceof BooleanLiteralExpr known) {
            branch.replace(
                    known.getValue()
                            ? branch.getThenStmt()
                            : branch.getElseStmt().orElseGet(BlockStmt::new));
        }
    }

    private void unrollLoops(Node scope) {
        Optional<ForEachStmt> first = scope.findFirst(ForEachStmt.class);
        if (first.isEmpty()) {
            return;
        }
        ForEachStmt loop = first.get();
        List<Expression> bounds = loop.getIterable().asMethodCallExpr().getArguments();
        BlockStmt turns = new BlockStmt();
        for (int k = 0; k < constants.of(bounds.getLast()); k++) {
            String index = String.valueOf(k);
            BlockStmt turn = loop.getBody().asBlockStmt().clone();
            substitute(turn, loop.getVariableDeclarator().getNameAsString(), () -> new IntegerLiteralExpr(index));
            unrollLoops(turn);
            turns.addStatement(
                    bounds.size() == 1
                            ? turn
                            : new IfStmt()
                                    .setCondition(StaticJavaParser.parseExpression(k + " < " + bounds.getFirst()))
                                    .setThenStmt(turn));
        }
        loop.replace(turns);
        unrollLoops(scope);
    }

    static boolean isPrivateArray(VariableDeclarator variable) {
        return variable.getInitializer().filter(Expression::isArrayCreationExpr).isPresent();
    }

    /** Every index must be a constant by now. */
    private void replaceWithScalars(VariableDeclarator array) {
        Node declaration = array.getParentNode().flatMap(Node::getParentNode).orElseThrow();
        String name = array.getNameAsString();
        List<ArrayAccessExpr> uses = new ArrayList<>(declaration
                .getParentNode()
                .orElseThrow()
                .findAll(ArrayAccessExpr.class, use -> use.getName().toString().equals(name)));
        uses.forEach(use -> use.replace(new NameExpr(name + "$" + constants.of(use.getIndex()))));
        String scalars = IntStream.range(0, constants.lengthOf(array))
                .mapToObj(k -> name + "$" + k + " = 0")
                .collect(Collectors.joining(", "));
        declaration.replace(statement("%s %s;", array.getType().getElementType(), scalars));
    }

    private static void substitute(Node scope, String name, Supplier<Expression> value) {
        scope.findAll(NameExpr.class, use -> use.getNameAsString().equals(name))
                .forEach(use -> use.replace(value.get()));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static Statement statement(String format, Object... arguments) {
        return StaticJavaParser.parseStatement(format.formatted(arguments));
    }
}
