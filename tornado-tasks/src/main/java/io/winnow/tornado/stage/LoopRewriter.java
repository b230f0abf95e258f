package io.winnow.tornado.stage;

import io.winnow.tornado.runtime.workaround.Bytecode;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.IncrementInstruction;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the class of a {@link SplitLoop}. The private methods that the caller's method uses are copied with it, since another class cannot call them. */
final class LoopRewriter {
    private final Class<?> owner;
    private final ClassModel model;
    private final ClassDesc copy;

    LoopRewriter(Class<?> owner, ClassModel model, String copyName) {
        this.owner = owner;
        this.model = model;
        copy = ClassDesc.of(copyName);
    }

    Optional<byte[]> rewrite(String name, MethodType type) {
        MethodModel method = find(name, type.descriptorString()).orElseThrow();
        CodeAttribute code = method.findAttribute(Attributes.code()).orElseThrow();
        Set<MethodModel> helpers = new LinkedHashSet<>();
        int index =
                Bytecode.parallelIndicesOf(code).stream().min(Integer::compare).orElseThrow();
        if (!isOneLoop(code, index) || !findHelpers(code, helpers)) {
            return Optional.empty();
        }
        ClassFile files = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofClassLoading(owner.getClassLoader())));
        return Optional.of(files.build(copy, builder -> {
            model.findAttribute(Attributes.sourceFile()).ifPresent(builder::with);
            MethodTypeDesc longer = MethodTypeDesc.ofDescriptor(
                    type.appendParameterTypes(int.class, int.class).descriptorString());
            builder.withMethodBody(
                    name, longer, ClassFile.ACC_STATIC, body -> split(code, index, type.parameterCount(), body));
            for (MethodModel helper : helpers) {
                builder.withMethodBody(
                        helper.methodName(),
                        helper.methodType(),
                        ClassFile.ACC_STATIC,
                        body -> helper.code().orElseThrow().forEach(element -> add(element, body)));
            }
        }));
    }

    /** Every share runs what comes before the loop, so that must write no array, and nothing may come after it. The index must count by 1, and no turn may leave a value to the next in a variable. */
    private static boolean isOneLoop(CodeModel code, int index) {
        List<Instruction> all = code.elementStream()
                .filter(Instruction.class::isInstance)
                .map(Instruction.class::cast)
                .toList();
        List<Instruction> changes =
                all.stream().filter(instruction -> changes(instruction, index)).toList();
        return changes.size() == 2
                && all.get(all.size() - 3) instanceof IncrementInstruction last
                && last.slot() == index
                && last.constant() == 1
                && all.stream()
                        .takeWhile(instruction -> !changes(instruction, index))
                        .noneMatch(LoopRewriter::mayWrite)
                && all.stream()
                        .dropWhile(instruction -> !changes(instruction, index))
                        .noneMatch(instruction ->
                                IntStream.range(0, index).anyMatch(outer -> changes(instruction, outer)));
    }

    private static boolean changes(Instruction instruction, int variable) {
        return (instruction instanceof StoreInstruction store && store.slot() == variable)
                || (instruction instanceof IncrementInstruction increment && increment.slot() == variable);
    }

    private static boolean mayWrite(Instruction instruction) {
        return instruction instanceof InvokeInstruction call
                && !call.name().equalsString("get")
                && !call.name().equalsString("getSize")
                && !call.owner().asInternalName().endsWith("Math");
    }

    /** Adds the private methods of the owner that some code reaches. Returns false if it needs anything else that is closed to the copy. */
    private boolean findHelpers(CodeModel code, Set<MethodModel> helpers) {
        return code.elementStream().allMatch(element -> switch (element) {
            case InvokeInstruction call
            when helperOf(call).isPresent() -> {
                MethodModel helper = helperOf(call).orElseThrow();
                yield !helpers.add(helper) || findHelpers(helper.code().orElseThrow(), helpers);
            }
            case InvokeInstruction call ->
                !isClosed(call.owner().asSymbol(), call.name().stringValue());
            case FieldInstruction field ->
                !isClosed(field.owner().asSymbol(), field.name().stringValue());
            case InvokeDynamicInstruction _ -> false;
            default -> true;
        });
    }

    /** The copy is in the owner's package, but neither shares its nest nor extends its superclass. */
    private boolean isClosed(ClassDesc holder, String name) {
        Stream<Class<?>> supers = Stream.iterate(owner, Objects::nonNull, Class::getSuperclass);
        boolean isOwn = Stream.of(owner.getNestMembers())
                .anyMatch(type -> type.descriptorString().equals(holder.descriptorString()));
        return isOwn
                && Stream.concat(Stream.of(owner.getNestMembers()), supers)
                        .flatMap(type -> Stream.of(type.getDeclaredFields(), type.getDeclaredMethods())
                                .<Member>flatMap(Stream::of))
                        .anyMatch(member ->
                                (name.equals("<init>") || member.getName().equals(name))
                                        && (member.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) != 0);
    }

    private Optional<MethodModel> helperOf(InvokeInstruction call) {
        return call.opcode() == Opcode.INVOKESTATIC
                        && call.owner().asSymbol().equals(model.thisClass().asSymbol())
                ? find(call.name().stringValue(), call.type().stringValue())
                        .filter(method -> method.flags().has(AccessFlag.PRIVATE))
                : Optional.empty();
    }

    private Optional<MethodModel> find(String name, String descriptor) {
        return model.methods().stream()
                .filter(method -> method.methodName().equalsString(name)
                        && method.methodType().equalsString(descriptor))
                .findFirst();
    }

    /** The two new parameters lie where the method has its own variables, so they are first moved past those. */
    private void split(CodeAttribute code, int index, int parameters, CodeBuilder body) {
        int skipped = Math.max(code.maxLocals(), parameters + 2);
        int end = skipped + 1;
        body.iload(parameters).istore(skipped).iload(parameters + 1).istore(end);
        for (CodeElement element : code) {
            if (element instanceof StoreInstruction store && store.slot() == index) {
                body.iload(skipped).iadd().dup().istore(index).iload(end).iadd().istore(end);
            } else if (element instanceof IncrementInstruction increment && increment.slot() == index) {
                body.with(element).iload(index).iload(end).ifThen(Opcode.IF_ICMPEQ, CodeBuilder::return_);
            } else {
                add(element, body);
            }
        }
    }

    private void add(CodeElement element, CodeBuilder body) {
        if (element instanceof InvokeInstruction call && helperOf(call).isPresent()) {
            body.invokestatic(copy, call.name().stringValue(), call.typeSymbol());
        } else {
            body.with(element);
        }
    }
}
