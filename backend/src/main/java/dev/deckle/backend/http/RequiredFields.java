package dev.deckle.backend.http;

import com.google.common.base.CaseFormat;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.RefUtils;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Marks a record's fields as required in the OpenAPI document, unless they are nullable, so generated clients can rely on them. */
@Component
class RequiredFields implements ModelConverter {
    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> resolved = chain.next().resolve(type, context, chain);
        Class<?> javaClass = Json.mapper().constructType(type.getType()).getRawClass();
        if (resolved != null && javaClass.isRecord()) {
            Schema<?> model = resolved.get$ref() == null
                    ? resolved
                    : context.getDefinedModels()
                            .get(RefUtils.extractSimpleName(resolved.get$ref()).getLeft());
            if (model != null && model.getProperties() != null) {
                require(model, javaClass.getRecordComponents());
            }
        }
        return resolved;
    }

    private static void require(Schema<?> model, RecordComponent[] fields) {
        for (RecordComponent field : fields) {
            String name = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, field.getName());
            boolean listed = model.getRequired() != null && model.getRequired().contains(name);
            if (!listed
                    && model.getProperties().containsKey(name)
                    && !field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                model.addRequiredItem(name);
            }
        }
    }
}
