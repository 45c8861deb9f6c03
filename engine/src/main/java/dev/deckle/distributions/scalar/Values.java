package dev.deckle.distributions.scalar;

import dev.deckle.distributions.Parameter;

/** The parameters of one member of a batch, as doubles. */
public final class Values {
    private final Parameter[] parameters;
    private final double[] numbers;

    Values(Parameter[] parameters, double[] numbers) {
        this.parameters = parameters;
        this.numbers = numbers;
    }

    public boolean has(Parameter parameter) {
        return indexOf(parameter) >= 0;
    }

    public double get(Parameter parameter) {
        return numbers[indexOf(parameter)];
    }

    Values with(Parameter parameter, double number) {
        double[] changed = numbers.clone();
        changed[indexOf(parameter)] = number;
        return new Values(parameters, changed);
    }

    private int indexOf(Parameter parameter) {
        int index = parameters.length - 1;
        while (index >= 0 && !parameters[index].equals(parameter)) {
            index--;
        }
        return index;
    }
}
