package io.winnow.tasks;

import io.winnow.ColumnType;
import io.winnow.Node;
import io.winnow.tornado.launch.NativeArrays;
import io.winnow.tornado.runtime.workaround.Bytecode;
import io.winnow.tornado.runtime.workaround.ReservedNames;
import io.winnow.tornado.stage.SplitLoop;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The method behind a reference. A device would take any array for any other, and would run a loop that is not parallel
 * in full on every thread, so both are checked here.
 *
 * @param types of its arrays' elements
 * @param code of the method and of those that it calls
 */
record Signature(String name, List<ColumnType> types, List<Bytecode> code, Supplier<Optional<SplitLoop>> split) {
    static Signature of(Serializable reference) {
        SerializedLambda lambda = describe(reference);
        String name = lambda.getImplMethodName();
        if (lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic || name.startsWith("lambda$")) {
            throw notAReference();
        }
        ReservedNames.requireFree(name);
        ClassLoader loader = reference.getClass().getClassLoader();
        List<Bytecode> code =
                Bytecode.reachedFrom(loader, lambda.getImplClass(), name, lambda.getImplMethodSignature());
        if (!code.isEmpty() && code.getFirst().parallelIndices().isEmpty()) {
            throw new IllegalArgumentException(name + " must have a @Parallel loop");
        }
        MethodType type = MethodType.fromMethodDescriptorString(lambda.getImplMethodSignature(), loader);
        return new Signature(
                name,
                type.parameterList().stream()
                        .map(array -> NativeArrays.typeOf("a parameter of " + name, array))
                        .toList(),
                code,
                () -> SplitLoop.of(
                        MethodType.fromMethodDescriptorString("()L" + lambda.getImplClass() + ";", loader)
                                .returnType(),
                        name,
                        type));
    }

    void require(List<Node> sources) {
        for (int s = 0; s < sources.size(); s++) {
            ColumnType given = sources.get(s).type();
            if (given.byteSize() != types.get(s).byteSize()
                    || given.isFloating() != types.get(s).isFloating()) {
                throw new IllegalArgumentException("parameter %d of %s takes %s, but was given %s: cast it first"
                        .formatted(s, name, types.get(s), sources.get(s)));
            }
        }
    }

    /** Serializing is the one way to see into a reference whose package is not open. */
    private static SerializedLambda describe(Serializable reference) {
        List<Object> seen = new ArrayList<>();
        try (ObjectOutputStream stream = new ObjectOutputStream(OutputStream.nullOutputStream()) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object object) {
                seen.add(object);
                return "";
            }
        }) {
            stream.writeObject(Objects.requireNonNull(reference, "method"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (seen.getFirst() instanceof SerializedLambda lambda) {
            return lambda;
        }
        throw notAReference();
    }

    private static IllegalArgumentException notAReference() {
        return new IllegalArgumentException("a stage must be a reference to a static method, such as App::score");
    }
}
