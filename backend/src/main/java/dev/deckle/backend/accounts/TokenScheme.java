package dev.deckle.backend.accounts;

import dev.deckle.backend.http.ClassroomOnly;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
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
                        new SecurityScheme().type(SecurityScheme.Type.HTTP).scheme("bearer"))
                .addSecurityItem(new SecurityRequirement().addList("token"));
    }
}
