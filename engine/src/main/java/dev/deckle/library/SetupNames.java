package dev.deckle.library;

import static dev.deckle.runtime.ErrorKind.NOT_SUPPORTED;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.PyTuple;
import java.util.List;

/** The calls with which code chooses its mode, devices and warnings. Here there is one mode, one device and no warning. */
final class SetupNames {
    private SetupNames() {}

    /** A with block that changes nothing. */
    private record Block() {}

    static void declare(Names names) {
        names.module("tf.config").help("Devices and modes, of which there is one each.");
        for (String call : List.of(
                "tf.compat.v1.enable_eager_execution()",
                "tf.compat.v1.enable_v2_behavior()",
                "tf.enable_v2_behavior()")) {
            names.function(call)
                    .help("Does nothing: code always runs eagerly.")
                    .example(call)
                    .action(args -> {});
        }
        names.function("tf.config.run_functions_eagerly(run_eagerly)")
                .help("Does nothing: code always runs eagerly.")
                .exampleCall("True")
                .action(args -> {});
        names.function("tf.executing_eagerly()")
                .help("True: there is no graph mode.")
                .example("tf.executing_eagerly()")
                .body(args -> true);
        names.function("tf.config.list_physical_devices(device_type=None)")
                .help("The CPU, which is the only device.")
                .exampleCall("'GPU'")
                .body(args -> args.isNone("device_type")
                                || args.asString("device_type").equals("CPU")
                        ? List.of(PyTuple.named(
                                "PhysicalDevice", List.of("name", "device_type"), "/physical_device:CPU:0", "CPU"))
                        : List.of());
        names.type("SetupBlock", Block.class).hidden().contextManager(block -> null, block -> {});
        names.function("tf.device(device_name)")
                .help("For a with block, which runs on the CPU whatever the name.")
                .example("with tf.device('CPU:0'):\n    print(tf.ones([2]))")
                .body(args -> new Block());
        names.function("tf.name_scope(name)")
                .help("For a with block. There is no graph, so it names nothing.")
                .example("with tf.name_scope('fit'):\n    print(tf.ones([2]))")
                .body(args -> new Block());
        names.function("np.errstate(**kwargs)")
                .help("For a with block that ignores overflow and division by zero, as all code here does.")
                .example("with np.errstate(divide='ignore'):\n    print(np.log(0.))")
                .body(args -> {
                    if (!args.keywords().values().stream().allMatch("ignore"::equals)) {
                        throw NOT_SUPPORTED.of("np.errstate takes only 'ignore' here; test results with np.isfinite");
                    }
                    return new Block();
                });
        names.module("warnings").importedAs("warnings").help("Filters for warnings, of which Deckle gives none.");
        for (String signature : List.of(
                "filterwarnings(action, message='', category=None, module='', lineno=0, append=False)",
                "simplefilter(action, category=None, lineno=0, append=False)")) {
            names.function("warnings." + signature)
                    .help("Does nothing, since there are no warnings to filter.")
                    .example("import warnings\nwarnings." + signature.replaceFirst("\\(.*", "('ignore')"))
                    .action(args -> {});
        }
    }
}
