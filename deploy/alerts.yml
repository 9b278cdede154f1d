# Prometheus alert rules for "ibmad exporter".
#
# An alert has only the labels of its series, so it stays the same alert when a node changes its name. Its annotation
# looks the names up. last_over_time keeps an alert firing while the exporter or its driver restarts.
groups:
  - name: ibmad
    rules:
      - alert: InfiniBandCableDown
        # The cables of a lost switch are left to that switch's alert.
        expr: |
          last_over_time(ibmad_cable_up[10m]) == 0
          unless on (instance, guid) last_over_time(ibmad_switch_up[10m]) == 0
          unless on (instance, guid, port) (
            last_over_time(ibmad_port_info[10m]) and on (instance, peer_guid)
            label_replace(last_over_time(ibmad_switch_up[10m]) == 0, "peer_guid", "$1", "guid", "(.*)")
          )
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The cable has no link.
          where: &port >-
            {{ with printf "ibmad_port_info{instance=%q,guid=%q,port=%q}" $labels.instance $labels.guid $labels.port | query -}}
            {{ with (first .).Labels }}{{ .node }} port {{ .port }}{{ with .label }} ({{ . }}){{ end }}
            to {{ .peer_node }} port {{ .peer_port }}{{ end }}
            {{- else }}{{ $labels.guid }} port {{ $labels.port }}{{ end }}

      - alert: InfiniBandSwitchLost
        expr: last_over_time(ibmad_switch_up[10m]) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: The switch is out of reach.
          where: >-
            {{ with printf "ibmad_port_info{instance=%q,guid=%q}" $labels.instance $labels.guid | query -}}
            {{ first . | label "node" }}{{ else }}{{ $labels.guid }}{{ end }}

      - alert: InfiniBandCableFlapping
        # A host's reboot takes its link down once or twice. Only one end of a cable has ibmad_cable_up, and the other
        # stands in for it while its counter is full.
        expr: |
          increase(ibmad_port_link_downed_total[1h]) > 3 and on (instance, guid, port) (
            last_over_time(ibmad_cable_up[10m])
            or last_over_time(ibmad_port_info[10m]) and on (instance, peer_guid, peer_port) label_replace(
              label_replace(last_over_time(ibmad_port_link_downed_saturated[10m]), "peer_guid", "$1", "guid", "(.*)"),
              "peer_port", "$1", "port", "(.*)")
          )
        labels: {severity: warning}
        annotations: {summary: The link went down more than 3 times in an hour., where: *port}

      - alert: InfiniBandLinkDegraded
        expr: last_over_time(ibmad_cable_degraded[10m]) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The link is narrower or slower than its ends allow., where: *port}

      - alert: InfiniBandLinkInactive
        expr: last_over_time(ibmad_cable_active[10m]) == 0 unless last_over_time(ibmad_cable_up[10m]) == 0
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The link is up but no subnet manager has made it Active., where: *port}

      - alert: InfiniBandMiscabled
        expr: last_over_time(ibmad_port_miscabled[10m]) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The cable leads elsewhere than expected., where: *port}

      - alert: InfiniBandLinkErrors
        expr: |
          increase(ibmad_port_symbol_errors_total[1h]) > 120
          or increase(ibmad_port_rcv_errors_total[1h]) > 10
          or increase(ibmad_port_link_error_recoveries_total[1h]) > 3
        labels: {severity: warning}
        annotations: {summary: The port receives damaged data., where: *port}

      - alert: InfiniBandBitErrors
        expr: last_over_time(ibmad_port_bit_error_limit_ratio[10m]) > 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: The bit error rate is above its limit., where: *port}

      - alert: InfiniBandModuleAlarm
        expr: last_over_time(ibmad_port_module_alarm[10m]) == 1
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "The module's light, heat, voltage or current is beyond its limits.", where: *port}

      - alert: InfiniBandCounterSaturated
        expr: |
          count by (job, instance, guid, port)
          ({__name__=~"ibmad_port_(symbol_errors|rcv_errors|link_error_recoveries|link_downed)_saturated"})
        for: 15m
        labels: {severity: warning}
        annotations: {summary: An error counter is full and shows nothing until it is reset., where: *port}

      - alert: InfiniBandSubnetManager
        expr: last_over_time(ibmad_subnet_masters[10m]) != 1
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "{{ $value }} subnet managers are master."}

      - alert: InfiniBandMasterChanged
        expr: increase(ibmad_subnet_master_changes_total[15m]) > 0 and ibmad_subnet_masters == 1
        labels: {severity: info}
        annotations: {summary: The master subnet manager has changed or restarted.}

      - alert: InfiniBandPortsUnread
        expr: ibmad_sweep_failed_ports > 0 and ibmad_monitor_up == 1
        for: 15m
        labels: {severity: warning}
        annotations: {summary: "The counters of {{ $value }} ports cannot be read."}

      - alert: InfiniBandUnwatched
        expr: max_over_time(ibmad_monitor_up[1d]) unless ibmad_monitor_up == 1
        for: 5m
        labels: {severity: critical}
        annotations: {summary: The exporter is gone or cannot read the fabric. Its /healthz says why.}
