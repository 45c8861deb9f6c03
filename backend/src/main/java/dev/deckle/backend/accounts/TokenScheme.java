package dev.deckle.backend.accounts;

import dev.deckle.backend.http.ClassroomOnly;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;

/** Tells the OpenAPI document's readers, and the clients made from it, to send a token. */
@ClassroomOnly
@Component
class TokenScheme implements OpenApiCustomizer {
    static {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Account.class);
    }

    @Override
    public void customise(OpenAPI api) {
        api.schemaRequirement(
                        "token",
                        new SecurityScheme()
                                .type(SecurityScheme.Type.HTTP)
                                .scheme("bearer")
                                .description("POST /api/v1/tokens gives one for a username and password."))
                .addSecurityItem(new SecurityRequirement().addList("token"));
        api.getPaths()
                .forEach((path, item) -> item.readOperationsMap().forEach((method, operation) -> {
                    if (SecurityConfiguration.isOpen(HttpMethod.valueOf(method.name()), path)) {
                        operation.security(List.of());
                    }
                }));
    }
}
