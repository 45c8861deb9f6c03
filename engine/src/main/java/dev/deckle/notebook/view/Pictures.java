package dev.deckle.notebook.view;

import dev.deckle.notebook.kernel.Display;
import dev.deckle.runtime.DeckleException;

/** Draws cells as the page shows them. */
public enum Pictures implements Display {
    INSTANCE;

    @Override
    public Drawing begin() {
        CellView view = CellView.begin();
        return new Drawing() {
            @Override
            public Picture of(Object value) {
                return new Picture(view.json(value), view.subject());
            }

            @Override
            public Picture of(DeckleException failure) {
                return new Picture(view.json(failure), view.subject());
            }
        };
    }
}
