#!/bin/sh
java @jvm.args -jar orders.jar
