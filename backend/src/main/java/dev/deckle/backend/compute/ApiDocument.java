package dev.deckle.backend.compute;

import com.google.common.base.CaseFormat;
import com.google.common.io.Resources;
import dev.deckle.backend.http.Owner;
import dev.deckle.interpreter.registry.Entry;
import dev.deckle.interpreter.registry.PyType;
import dev.deckle.interpreter.registry.Registry;
import dev.deckle.library.Library;
import dev.deckle.syntax.Parameter;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.core.util.Yaml31;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.stereotype.Component;

/** Adds to the OpenAPI document the values and fixed routes of {@code openapi.yaml}, and a route for each op. */
@Component
class ApiDocument implements OpenApiCustomizer {
    private static final Map<String, String> AS_JSON = Map.of("None", "null", "True", "true", "False", "false");

    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Owner.class);
    }

    @Override
    public void customise(OpenAPI api) {
        OpenAPI fixed = readFixedPart();
        Components components = Objects.requireNonNullElseGet(api.getComponents(), Components::new);
        api.info(fixed.getInfo()).servers(fixed.getServers()).components(components);
        fixed.getTags().forEach(api::addTagsItem);
        fixed.getComponents().getSchemas().forEach(components::addSchemas);
        fixed.getComponents().getResponses().forEach(components::addResponses);
        fixed.getPaths().forEach(api::path);

        Registry registry = Library.standard();
        for (Group group : Group.values()) {
            group.listed(registry)
                    .forEach((op, entry) -> api.path(
                            "/api/v1/" + group.path() + "/" + op,
                            new PathItem()
                                    .post(operation(
                                            group.path(), op, entry, body(arguments(entry), ExampleBody.of(entry))))));
        }
        Operations.families(registry)
                .forEach((family, entry) -> api.path(
                        "/api/v1/distributions/" + family + "/{method}",
                        new PathItem().post(distribution(family, entry))));
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .forEach(operation -> operation.getResponses().addApiResponse("default", response("Problem")));
    }

    private static OpenAPI readFixedPart() {
        try {
            String text = Resources.toString(
                    Resources.getResource(ApiDocument.class, "/openapi.yaml"), StandardCharsets.UTF_8);
            return Yaml31.mapper().readValue(text, OpenAPI.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Operation operation(String tag, String op, Entry entry, MediaType body) {
        String example = entry.example().isEmpty() ? "" : "\n\nIn code:\n\n```python\n" + entry.example() + "\n```";
        return new Operation()
                .operationId(operationId(tag, op))
                .addTagsItem(tag)
                .summary(entry.help())
                .description("`" + entry.signature() + "`" + example)
                .requestBody(
                        new RequestBody().required(true).content(new Content().addMediaType("application/json", body)))
                .responses(new ApiResponses().addApiResponse("200", response("Result")));
    }

    private static MediaType body(Schema<?> schema, Optional<String> example) {
        MediaType body = new MediaType().schema(schema);
        try {
            return example.isPresent() ? body.example(Json31.mapper().readTree(example.get())) : body;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Generators drop underscores and case, so what only those tell apart is spelled out. */
    private static String operationId(String tag, String op) {
        boolean isType = Character.isUpperCase(op.charAt(op.lastIndexOf('.') + 1)) && !tag.equals("distributions");
        String words = op.replaceAll("(^|\\.)_", "$1private_").replace('.', '_');
        return tag
                + (isType ? "_new_" : "_")
                + CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, words).replace("__", "_");
    }

    private static Schema<Object> arguments(Entry entry) {
        Schema<Object> body = typed("object");
        if (entry.hasReceiver()) {
            body.addProperty(Operations.SELF, value()).addRequiredItem(Operations.SELF);
        }
        for (Parameter parameter : entry.parameters()) {
            if (parameter.kind() == Parameter.Kind.KEYWORDS) {
                body.additionalProperties(value());
            } else if (!entry.unsupported().contains(parameter.name())) {
                String usual = parameter.defaultText();
                body.addProperty(
                        parameter.name(),
                        value().description(
                                        usual == null
                                                ? null
                                                : "Default: `" + AS_JSON.getOrDefault(usual, usual) + "`."));
                if (parameter.isRequired()) {
                    body.addRequiredItem(parameter.name());
                }
            }
        }
        return body;
    }

    private static Operation distribution(String family, Entry entry) {
        Schema<Object> body = typed("object");
        body.addProperty(Operations.PARAMETERS, arguments(entry)).addRequiredItem(Operations.PARAMETERS);
        Schema<Object> method = typed("string");
        StringJoiner signatures = new StringJoiner(", ", "These take arguments, which go beside `parameters`: ", ".");
        for (Entry member : new TreeMap<>(((PyType) entry.value()).members()).values()) {
            if (member.hasReceiver()
                    && !member.isPython()
                    && !member.simpleName().startsWith("_")) {
                method.addEnumItemObject(member.simpleName());
                if (member.parameters().stream()
                        .anyMatch(parameter -> !parameter.name().equals("name"))) {
                    String signature = member.signature();
                    signatures.add("`" + member.simpleName() + signature.substring(signature.indexOf('(')) + "`");
                }
                member.parameters().stream()
                        .filter(parameter -> parameter.kind() == Parameter.Kind.ORDINARY)
                        .forEach(parameter -> body.addProperty(parameter.name(), value()));
            }
        }
        Optional<String> example = ExampleBody.of(entry).map(parameters -> "{\"parameters\":" + parameters + "}");
        return operation("distributions", family, entry, body(body, example))
                .parameters(List.of(new PathParameter()
                        .name("method")
                        .description(signatures.toString())
                        .example("sample")
                        .schema(method)));
    }

    private static Schema<Object> typed(String type) {
        Schema<Object> schema = new JsonSchema();
        schema.setTypes(Set.of(type));
        return schema;
    }

    private static Schema<?> value() {
        return new JsonSchema().$ref("#/components/schemas/Value");
    }

    private static ApiResponse response(String name) {
        return new ApiResponse().$ref("#/components/responses/" + name);
    }
}
