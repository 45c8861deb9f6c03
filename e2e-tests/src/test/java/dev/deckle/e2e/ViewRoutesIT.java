package dev.deckle.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.options.RequestOptions;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ViewRoutesIT extends BrowserTest {
    @Test
    void aBadRequestIsRefusedWithItsCause() {
        assertRefused("/views", "{", 400, "JSON");
        assertRefused("/views", "null", 400, "null");
        assertRefused("/views", "{}", 400, "code");
        assertRefused("/views", "{\"code\": \"1\", \"offsets\": [null]}", 400, "offsets");
        assertRefused("/views", "{\"code\": \"1\", \"offsets\": [1e30]}", 400, "offsets");
        assertRefused("/views", "{\"code\": \"1\", \"path\": [3]}", 422, "item 3");
        assertRefused("/views/distributions", "{\"code\": \"[1]\"}", 422, "distribution");
        assertRefused("/views/distributions/Nope/fit", "{}", 422, "Nope");
        assertRefused("/views/distributions/Normal/fit", "{\"parameters\": {\"loc\": null}}", 400, "parameters");
        assertRefused("/views/distributions/Normal/fit", "{}", 422, "quantiles");
        assertRefused("/notebooks/missing/cells/a/window", "{}", 404, "notebook");
    }

    private void assertRefused(String path, String body, int status, String cause) {
        APIResponse response = context.request()
                .post(
                        "/api/v1" + path,
                        RequestOptions.create()
                                .setHeader("Content-Type", "application/json")
                                .setData(body.getBytes(UTF_8)));
        assertThat(response.status()).as("%s %s", path, body).isEqualTo(status);
        assertThat(JsonMapper.shared().readTree(response.text()).get("detail").asString())
                .contains(cause);
    }
}
