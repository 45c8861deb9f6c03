package dev.deckle.notebook.view;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** The model of one picture. Its JSON has a {@code kind}, and frontend/src/views/model.ts describes the rest. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
interface View {}
