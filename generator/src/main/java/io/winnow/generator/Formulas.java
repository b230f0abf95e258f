package io.winnow.generator;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.CastExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.type.Type;
import java.util.Optional;

/**
 * Writes out the calls of a class's helpers that are one formula on numbers. TornadoVM would inline them itself, but takes
 * milliseconds over each, and an unrolled kernel has hundreds.
 */
record Formulas(TypeDeclaration<?> type) {

    void writeOutIn(MethodDeclaration method) {
        for (MethodCallExpr call : method.findAll(MethodCallExpr.class, Node.TreeTraversal.POSTORDER)) {
            if (call.getScope().isEmpty() && call.getArguments().stream().allMatch(Formulas::isArithmetic)) {
                type.getMethodsByName(call.getNameAsString()).stream()
                        .findFirst()
                        .flatMap(helper -> formula(helper, call))
                        .ifPresent(call::replace);
            }
        }
    }

    private static Optional<Expression> formula(MethodDeclaration helper, MethodCallExpr call) {
        boolean onNumbers =
                helper.getParameters().stream().allMatch(p -> p.getType().isPrimitiveType());
        if (!onNumbers || !(helper.getBody().orElseThrow().getStatement(0) instanceof ReturnStmt only)) {
            return Optional.empty();
        }
        Expression formula = as(helper.getType(), only.getExpression().orElseThrow());
        for (NameExpr use : formula.findAll(NameExpr.class)) {
            helper.getParameterByName(use.getNameAsString())
                    .ifPresent(p -> use.replace(as(
                            p.getType(), call.getArgument(helper.getParameters().indexOf(p)))));
        }
        return Optional.of(formula);
    }

    /** Such an argument means the same however often it is evaluated. */
    private static boolean isArithmetic(Expression argument) {
        return argument.findFirst(MethodCallExpr.class).isEmpty()
                && argument.findFirst(ArrayAccessExpr.class).isEmpty();
    }

    private static Expression as(Type type, Expression value) {
        return new EnclosedExpr(new CastExpr(type.clone(), new EnclosedExpr(value.clone())));
    }
}
