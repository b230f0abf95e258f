package io.winnow.tornado.runtime.workaround;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeAnnotation;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LineNumber;
import java.lang.classfile.instruction.LoadInstruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import uk.ac.manchester.tornado.api.annotations.Parallel;

/**
 * The instructions of one of the caller's methods, as TornadoVM will read them from its class file.
 *
 * @param lines the line of source that each instruction comes from, or 0 if the file does not say
 * @param parallelIndices the local variables that count the turns of its {@code @Parallel} loops
 */
public record Bytecode(
        String method, List<Instruction> instructions, List<Integer> lines, Set<Integer> parallelIndices) {
    /** The JDK and TornadoVM are judged by the name of what is called, and Winnow's helpers are tested on every driver. */
    private static final String LIBRARIES = "(java|jdk|uk/ac/manchester/tornado|io/winnow/kernel)/.*";

    /**
     * A method, and then every method of the caller's that it reaches. A class that has no file, as in JShell, can only run as
     * Java, and gives none.
     *
     * @param owner the name of its class, with slashes
     */
    public static List<Bytecode> reachedFrom(ClassLoader loader, String owner, String name, String descriptor) {
        List<Bytecode> found = new ArrayList<>();
        visit(loader, owner, name, descriptor, new HashSet<>(), found);
        return found;
    }

    private static void visit(
            ClassLoader loader, String owner, String name, String descriptor, Set<String> seen, List<Bytecode> found) {
        if (owner.matches(LIBRARIES) || !seen.add(owner + "." + name + descriptor)) {
            return;
        }
        codeOf(loader, owner, name, descriptor).map(code -> of(name, code)).ifPresent(method -> {
            found.add(method);
            for (Instruction instruction : method.instructions) {
                if (instruction instanceof InvokeInstruction call) {
                    visit(
                            loader,
                            call.owner().asInternalName(),
                            call.name().stringValue(),
                            call.type().stringValue(),
                            seen,
                            found);
                }
            }
        });
    }

    private static Optional<CodeModel> codeOf(ClassLoader loader, String owner, String name, String descriptor) {
        try (InputStream file = loader.getResourceAsStream(owner + ".class")) {
            return file == null
                    ? Optional.empty()
                    : ClassFile.of().parse(file.readAllBytes()).methods().stream()
                            .filter(method -> method.methodName().equalsString(name)
                                    && method.methodType().equalsString(descriptor))
                            .flatMap(method -> method.code().stream())
                            .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Bytecode of(String name, CodeModel code) {
        List<Instruction> instructions = new ArrayList<>();
        List<Integer> lines = new ArrayList<>();
        int line = 0;
        for (CodeElement element : code) {
            if (element instanceof LineNumber number) {
                line = number.line();
            } else if (element instanceof Instruction instruction) {
                instructions.add(instruction);
                lines.add(line);
            }
        }
        return new Bytecode(name, instructions, lines, parallelIndicesOf(code));
    }

    public static Set<Integer> parallelIndicesOf(CodeModel code) {
        return code.findAttribute(Attributes.runtimeVisibleTypeAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .filter(use -> use.annotation().className().equalsString(Parallel.class.descriptorString()))
                .flatMap(use -> use.targetInfo() instanceof TypeAnnotation.LocalVarTarget variable
                        ? variable.table().stream()
                        : Stream.empty())
                .map(TypeAnnotation.LocalVarTargetInfo::index)
                .collect(Collectors.toSet());
    }

    Stream<Place> places() {
        return IntStream.range(0, instructions.size()).mapToObj(index -> new Place(this, index));
    }

    /** One instruction among its neighbours. Its operands come just before it, the last of them nearest. */
    record Place(Bytecode code, int index) {
        /** The place so many instructions on. It stops at the method's first and last. */
        Place plus(int steps) {
            return new Place(code, Math.clamp(index + steps, 0, code.instructions.size() - 1));
        }

        Instruction instruction() {
            return code.instructions.get(index);
        }

        boolean is(Opcode... opcodes) {
            return List.of(opcodes).contains(instruction().opcode());
        }

        /** Whether it calls a method that matches, in the form {@code Math.sin(D)D}. */
        boolean calls(String pattern) {
            return instruction() instanceof InvokeInstruction call
                    && "%s.%s%s"
                            .formatted(call.owner().asSymbol().displayName(), call.name(), call.type())
                            .matches(pattern);
        }

        /** The value that it pushes, if that is an integer constant. */
        OptionalLong literal() {
            return instruction() instanceof ConstantInstruction constant
                            && (constant.constantValue() instanceof Integer || constant.constantValue() instanceof Long)
                    ? OptionalLong.of(((Number) constant.constantValue()).longValue())
                    : OptionalLong.empty();
        }

        /** The local variable that it pushes, or -1. */
        int variable() {
            return instruction() instanceof LoadInstruction load ? load.slot() : -1;
        }

        /** Whether the value that it leaves is plainly not negative: an index, a size, or a value that was just masked. */
        boolean isNonNegative() {
            return code.parallelIndices.contains(variable())
                    || calls("\\w+Array.getSize.*")
                    || (is(Opcode.IAND, Opcode.LAND) && plus(-1).literal().orElse(-1) >= 0);
        }

        @Override
        public String toString() {
            int line = code.lines.get(index);
            return line == 0 ? code.method : "line %d, in %s".formatted(line, code.method);
        }
    }
}
