package dev.deckle.library;

import dev.deckle.interpreter.registry.Names;
import dev.deckle.interpreter.value.None;

/** The calls by which older notebooks switch eager mode on. Deckle has no other mode. */
final class EagerNames {
    private EagerNames() {}

    static void declare(Names names) {
        names.function("tf.compat.v1.enable_v2_behavior()")
                .alias("tf.enable_v2_behavior")
                .help("Does nothing, since Deckle always behaves as TensorFlow 2.")
                .example("tf.compat.v1.enable_v2_behavior()")
                .body(args -> None.NONE);
        names.function("tf.compat.v1.enable_eager_execution(config=None, device_policy=None, execution_mode=None)")
                .unsupported("config", "device_policy", "execution_mode")
                .help("Does nothing, since ops always run at once.")
                .example("tf.compat.v1.enable_eager_execution()")
                .body(args -> None.NONE);
        names.function("tf.executing_eagerly()")
                .alias("tf.compat.v1.executing_eagerly")
                .help("Whether ops run at once, which here they always do.")
                .example("tf.executing_eagerly()")
                .body(args -> true);
    }
}
