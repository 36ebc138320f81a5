#!/bin/sh
echo checked
echo changed
