import "../mesh/plug_in.ts";
import "../rooms/plug_in.ts";
import "./main.ts";
