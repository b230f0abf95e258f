package io.winnow.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.winnow.Flow;
import io.winnow.Node;
import io.winnow.Pipeline;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps dependencies pointing the way that docs/internals.md shows. It is here because this module sees all the others. */
class LayoutTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.winnow");

    @Test
    void theInternalsKnowNothingOfFlows() {
        noClasses()
                .that()
                .resideInAnyPackage("io.winnow.internal..", "io.winnow.tornado..")
                .should()
                .dependOnClassesThat(belongToAnyOf(Flow.class, Node.class, Pipeline.class))
                .check(CLASSES);
    }

    @Test
    void theCoreIsInLayers() {
        requireLayers("io.winnow.internal.", "run..", "plan cpu..", "step", "memory keys");
    }

    @Test
    void theCpuFamiliesAreBelowTheirCompiler() {
        requireLayers(
                "io.winnow.internal.",
                "cpu",
                "cpu.sort cpu.select cpu.scan cpu.window cpu.move",
                "cpu.formula",
                "cpu.parallel");
    }

    @Test
    void theTornadoBackendIsInLayers() {
        assumeTrue(CLASSES.containPackage("io.winnow.tornado"), "the GPU module is built only with the TornadoVM SDK");
        requireLayers(
                "io.winnow.",
                "tasks",
                "tornado.embed",
                "tornado",
                "tornado.sort tornado.select tornado.group tornado.scan tornado.window tornado.formula tornado.move tornado.segment tornado.check tornado.stage",
                "tornado.runtime..",
                "tornado.launch",
                "tornado.kernel");
    }

    @Test
    void oneFormatDoesNotUseAnother() {
        slices().matching("io.winnow.formats.(csv|npy|arrow|image)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void programsUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAnyPackage("io.winnow.cli..", "io.winnow.formats..", "io.winnow.examples..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.winnow.internal..", "io.winnow.spi..", "io.winnow.tornado..")
                .check(CLASSES);
    }

    /** Each layer is some packages with spaces between them, and may not use the layers that are listed before it. */
    private static void requireLayers(String prefix, String... layers) {
        for (int layer = 1; layer < layers.length; layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(prefix, Stream.of(layers[layer])))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(prefix, Stream.of(layers).limit(layer)))
                    .check(CLASSES);
        }
    }

    private static String[] packages(String prefix, Stream<String> layers) {
        return layers.flatMap(layer -> Stream.of(layer.split(" ")))
                .map(name -> prefix + name)
                .toArray(String[]::new);
    }
}
