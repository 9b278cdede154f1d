package io.ibmad.internal.engine;

import io.ibmad.address.DirectedRoute;
import io.ibmad.address.Lid;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the queue for a request. The record of an agent at a LID is kept. That of an agent at a directed route is
 * dropped when it is idle, because there is no limit to the number of routes.
 */
final class Agents {
    final Window smpWindow;
    final Window generalWindow;
    private final int slots;
    private final Map<Lid, Agent> byLid = new HashMap<>();
    private final Map<DirectedRoute, Agent> byRoute = new HashMap<>();

    Agents(Settings settings) {
        smpWindow = new Window(settings.smpWindow(), true);
        generalWindow = new Window(settings.generalWindow(), false);
        slots = settings.agentWindow();
    }

    AgentQueue queueOf(Exchange exchange) {
        Target target = exchange.request.target;
        DirectedRoute route = target.route();
        Agent agent = route == null ? byLid.get(exchange.address.lid()) : byRoute.get(route);
        if (agent == null) {
            agent = new Agent(route, slots, smpWindow, generalWindow);
            if (route == null) {
                byLid.put(exchange.address.lid(), agent);
            } else {
                byRoute.put(route, agent);
            }
        }
        return agent.queueFor(target);
    }

    boolean isSilent(Target target) {
        Agent agent = target.route() == null ? byLid.get(target.address().lid()) : byRoute.get(target.route());
        return agent != null && target.managementClass().equals(agent.queueFor(target).silentIn);
    }

    void forgetIfIdle(Agent agent) {
        if (agent.route != null && agent.isIdle()) {
            byRoute.remove(agent.route, agent);
        }
    }
}
