package io.winnow.generator;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import java.util.regex.Pattern;

/** Lets a kernel call the public {@code @Expanded} helpers of another class, by copying them to the kernel's class first. */
final class SharedHelpers {
    private static final Pattern SHARED = Pattern.compile("@" + Unroller.MARK + "\\s+public static void (\\w+)");

    private SharedHelpers() {}

    static boolean areIn(Source owner) {
        return SHARED.matcher(owner.text()).find();
    }

    static boolean areCalled(Source owner, Source caller) {
        return SHARED.matcher(owner.text())
                .results()
                .anyMatch(helper -> caller.text().contains(owner.className() + "." + helper.group(1) + "("));
    }

    /** In the copies, the owner's constants and plain methods are named by its class, and so they must be public. */
    static void copy(Source owner, CompilationUnit caller) {
        CompilationUnit unit = Unroller.parse(owner.text());
        TypeDeclaration<?> type = unit.getType(0);
        String name = owner.className();
        unit.getImports().forEach(imported -> caller.addImport(imported.clone()));
        unit.getPackageDeclaration().ifPresent(home -> caller.addImport(home.getNameAsString(), false, true));
        type.findAll(
                        NameExpr.class,
                        use -> type.getFieldByName(use.getNameAsString()).isPresent())
                .forEach(use -> use.replace(new FieldAccessExpr(new NameExpr(name), use.getNameAsString())));
        type.findAll(MethodCallExpr.class, call -> call.getScope().isEmpty())
                .forEach(call -> call.setScope(new NameExpr(name)));
        for (MethodDeclaration helper : type.getMethods()) {
            if (helper.isAnnotationPresent(Unroller.MARK)) {
                caller.getType(0).addMember(helper.clone().setName(name + "$" + helper.getName()));
            }
        }
        for (MethodCallExpr call : caller.findAll(MethodCallExpr.class)) {
            String copy =
                    call.getScope().map(scope -> scope + "$" + call.getName()).orElse("");
            if (!caller.getType(0).getMethodsByName(copy).isEmpty()) {
                call.removeScope().setName(copy);
            }
        }
    }
}
